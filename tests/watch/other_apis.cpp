// A program for `watch` that calls the Netlib API, and what only the C++ API has. Its argument
// names what it does. The cblas_ functions are those of a library that is preloaded.
#include <clblast.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <stdexcept>

extern "C" {
[[gnu::weak]] void cblas_saxpy(int, float, const float *, int, float *, int);
[[gnu::weak]] void cblas_cscal(int, const void *, void *, int);
[[gnu::weak]] double cblas_ddot(int, const double *, int, const double *, int);
[[gnu::weak]] void cblas_cdotu_sub(int, const void *, int, const void *, int, void *);
[[gnu::weak]] int cblas_isamax(int, const float *, int);
}

static float x[] = {1, -7, 3, 4, 5, 6}, y[] = {10, 20, 30, 40, 50, 60};

static void backwards() {
    cblas_saxpy(3, 2, x, -1, y, 2);
}

static void nothing_to_do() {
    cblas_saxpy(0, 2, nullptr, 1, nullptr, 1);
}

static void search() {
    std::printf("%d\n", cblas_isamax(6, x, 1));
}

static void every_form() {
    const double left[] = {0.5, 2, 3}, right[] = {4, 5, 6};
    float product[2];
    backwards();
    nothing_to_do();
    search();
    cblas_cscal(2, x, y, 1);
    cblas_cdotu_sub(3, x, 1, y, 1, product);
    std::printf("%g %g %g\n", product[0], cblas_ddot(3, left, 1, right, 1),
                cblas_ddot(0, left, 1, right, 1));
    cblas_saxpy(2, 1, y, 2, y + 1, 2);
}

static void catching() {
    try {
        nothing_to_do();
    } catch (const std::runtime_error &) {
        std::puts("caught");
    }
    backwards();
}

static void at_end_of_page() {
    const size_t page = static_cast<size_t>(getpagesize());
    char *pages = static_cast<char *>(
        mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    mprotect(pages + page, page, PROT_NONE);
    cblas_saxpy(2, 1, reinterpret_cast<float *>(pages + page) - 3, 2, y, 1);
}

static void many_calls() {
    for (int i = 0; i < 30; i++)
        backwards();
}

// Its x spans 2 GiB.
static void too_large() {
    cblas_saxpy(1 << 20, 1, x, 1 << 9, y, 1);
}

static void parameters() {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    std::unordered_map<std::string, size_t> values = {{"WGS", 32}, {"VW", 1}};
    clblast::OverrideParameters(device, "Xaxpy", clblast::Precision::kSingle, values);
    clblast::RetrieveParameters(device, "Xnone", clblast::Precision::kSingle, values);
    cl_command_queue no_queue = nullptr;
    try {
        clblast::TuneXaxpy<float>(&no_queue, 64, 1, values);
    } catch (const std::exception &) {
        std::puts("caught");
    }
}

int main(int count, char **arguments) {
    const std::map<std::string, void (*)()> tasks = {
        {"backwards", backwards},   {"nothing_to_do", nothing_to_do},
        {"search", search},         {"every_form", every_form},
        {"catching", catching},     {"at_end_of_page", at_end_of_page},
        {"parameters", parameters}, {"many_calls", many_calls},
        {"too_large", too_large},
    };
    tasks.at(count > 1 ? arguments[1] : "")();
}
