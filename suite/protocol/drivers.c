#include "drivers.h"

static const complaint simulator_complaints[] = {
    {.sign = "Invalid read of size",
     .kind = FAILURE_DRIVER,
     .subject = "out-of-bounds read",
     .meaning = "the device reports an out-of-bounds read"},
    {.sign = "Invalid write of size",
     .kind = FAILURE_DRIVER,
     .subject = "out-of-bounds write",
     .meaning = "the device reports an out-of-bounds write"},
    {.sign = "data race at",
     .kind = FAILURE_DRIVER,
     .subject = "data race",
     .meaning = "the device reports a data race"},
    {.sign = "Work-group divergence detected",
     .kind = FAILURE_DRIVER,
     .subject = "divergence",
     .meaning = "the device reports a barrier that not all work-items reach"},
    {0},
};

static const driver_switch mesa_drivers[] = {
    {"amdgpu", "radeonsi"}, {"i915", "iris"},         {"xe", "iris"},
    {"nouveau", "nouveau"}, {"panfrost", "panfrost"}, {"panthor", "panfrost"},
    {"msm*", "freedreno"},  {"asahi", "asahi"},       {NULL, "llvmpipe"}};

const driver_profile driver_profiles[] = {
    {.name = "NVIDIA",
     .variables = "CUDA_VISIBLE_DEVICES CUDA_CACHE_* CUDA_FORCE_PTX_JIT CUDA_DISABLE_PTX_JIT",
     .libraries = {"libnvidia-opencl.so.1"},
     .device_files = "/dev/{nvidiactl,nvidia[0-9]*}",
     .gpu_file = "/dev/nvidiactl",
     .gpu = "an NVIDIA GPU",
     .platform_name = "NVIDIA CUDA",
     .few_queues = {.name = "CUDA_DEVICE_MAX_CONNECTIONS", .value = "2"},
     .feeders = 1,
     .sleeps = true,
     .lacks_local_memory = "uses too much shared data"},
    {.name = "AMD",
     .variables = "AMD_OCL_* GPU_DEVICE_ORDINAL GPU_MAX_* HSA_* ROCR_VISIBLE_DEVICES",
     .libraries = {"libamdocl64.so", "/opt/rocm/lib/libamdocl64.so"},
     .device_files = "/dev/kfd",
     .gpu_file = "/dev/kfd",
     .gpu = "an AMD GPU"},
    {.name = "Intel",
     .variables = "CL_CONFIG_* IGC_* NEOReadDebugKeys ZE_AFFINITY_MASK",
     .libraries = {"libigdrcl.so", "/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so",
                   "/usr/lib64/intel-opencl/libigdrcl.so", "libintelocl.so"}},
    /* Intel's and AMD's drivers use the render nodes too. */
    {.name = "Mesa",
     .variables = "CLOVER_* RUSTICL_*",
     .libraries = {"libRusticlOpenCL.so.1", "libMesaOpenCL.so.1"},
     .device_files = "/dev/dri/renderD*",
     .platform_name = "rusticl",
     .enable_variable = "RUSTICL_ENABLE",
     .enable_values = mesa_drivers},
    {.name = "Arm",
     .libraries = {"libmali.so", "libGLES_mali.so"},
     .device_files = "/dev/mali[0-9]*",
     .gpu_file = "/dev/mali0",
     .gpu = "an Arm Mali GPU"},
    {.name = "Qualcomm",
     .libraries = {"libOpenCL_adreno.so"},
     .device_files = "/dev/kgsl-3d[0-9]*",
     .gpu_file = "/dev/kgsl-3d0",
     .gpu = "a Qualcomm Adreno GPU"},
    {.name = "Vivante", .device_files = "/dev/galcore"},
    {.name = "Imagination", .device_files = "/dev/{pvrsrvkm,pvr_sync}"},
    {.name = "PoCL",
     .variables = "POCL_*",
     .platform_name = "Portable Computing Language",
     .libraries = {"libpocl.so.2"},
     .threads_variable = "POCL_MAX_PTHREAD_COUNT",
     .pin_threads = {.name = "POCL_AFFINITY", .value = "1"},
     .fast_compile = {{.name = "POCL_WORK_GROUP_SPECIALIZATION", .value = "0"},
                      /* SCAL's fast kernel passes on a variable that it has not set. With this
                         flag, PoCL 5 takes that for unreachable, and makes an endless loop. */
                      {.name = "POCL_EXTRA_BUILD_FLAGS",
                       .value = "-cl-opt-disable",
                       .adds = true,
                       .last_version = 3}},
     /* Two with one name, which share CLBlast's cached binaries, and one with another. */
     .virtual_devices = {.name = "POCL_DEVICES", .value = "pthread pthread basic"},
     .cache_folder = "pocl/kcache",
     .cache_variable = "POCL_CACHE_DIR",
     .binaries_are_costly = true,
     .maps_in_place = true,
     .lacks_vector_shuffles = true},
    {.name = "Oclgrind",
     .variables = "OCLGRIND_*",
     .platform_name = "Oclgrind",
     .threads_variable = "OCLGRIND_NUM_THREADS",
     .usual = {.name = "OCLGRIND_DATA_RACES", .value = "1"},
     .keep_stray_accesses = {.name = "OCLGRIND_BUILD_OPTIONS", .value = "-cl-opt-disable"},
     .complaints = simulator_complaints},
    {0},
};

const driver_profile *driver_of_platform(const char *platform_name) {
    const driver_profile *profile = driver_profiles;
    while (profile->name && g_strcmp0(profile->platform_name, platform_name) != 0)
        profile++;
    return profile;
}

const driver_profile *driver_with_virtual_devices(void) {
    const driver_profile *profile = driver_profiles;
    while (!profile->virtual_devices.name)
        profile++;
    return profile;
}
