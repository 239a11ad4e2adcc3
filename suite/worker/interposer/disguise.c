#include "disguise.h"

#include "identity_answers.h"
#include "interposer_parts.h"

static struct {
    cl_device_id device;
    bool with_shuffles;
    disguise_answers answers;
} worn;

void disguise_put_on(cl_device_id device, const identity *who, bool with_shuffles) {
    worn.device = device;
    worn.with_shuffles = with_shuffles;
    worn.answers = identity_answers(who);
}

bool disguise_is_on(void) {
    return worn.device != NULL;
}

cl_int disguise_true_info(cl_device_id device, cl_device_info which, size_t room, void *value,
                          size_t *size) {
    return FORWARD(clGetDeviceInfo, device, which, room, value, size);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret) {
    return device == worn.device && !interposer_is_in_driver()
               ? disguise_query(&worn.answers, worn.with_shuffles, disguise_true_info, device,
                                param_name, param_value_size, param_value, param_value_size_ret)
               : disguise_true_info(device, param_name, param_value_size, param_value,
                                    param_value_size_ret);
}

char *disguise_adapt_source(const char *source, size_t length) {
    size_t digit = worn.device && !worn.with_shuffles ? disguise_shuffle_switch(source, length) : 0;
    if (!digit)
        return NULL;
    char *adapted = g_strndup(source, length);
    adapted[digit] = '0';
    return adapted;
}
