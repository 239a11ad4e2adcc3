// The module that catching.c loads. Only C++ can catch what CLBlast throws.
#include <cstdlib>
#include <cstring>
#include <cxxabi.h>
#include <exception>
#include <typeinfo>

extern "C" bool conform_catch(void (*task)(void *), void *context, char **type, char **message);

static char *thrown_type() {
    const char *mangled = abi::__cxa_current_exception_type()->name();
    char *plain = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    return plain ? plain : strdup(mangled);
}

bool conform_catch(void (*task)(void *), void *context, char **type, char **message) {
    try {
        task(context);
        return false;
    } catch (const std::exception &thrown) {
        *type = thrown_type();
        *message = strdup(thrown.what());
    } catch (...) {
        *type = thrown_type();
    }
    return true;
}
