#include "html_page.h"

#include "binding_results.h"

guint html_device_position(const html_page *self, const suite_result *device) {
    guint position = 0;
    g_ptr_array_find(self->devices, device, &position);
    return position;
}

const char *html_device_name(const html_page *self, const suite_result *device) {
    return self->sweep ? suite_property_or(device, PROPERTY_AS_DEVICE, device->name) : device->name;
}

const char *html_test_name(const test_result *test) {
    const char *call = test->watched ? test->watched->call : test->speed ? test->speed->call : NULL;
    return text_or(call, test->id);
}

const function *html_function_of(const test_result *test) {
    const char *subject = result_subject(test);
    const function *called = subject ? function_find(subject) : NULL;
    return called && called->precision ? called : NULL;
}

double html_ratio_of(const change *test) {
    const speed_record *now = test->after ? test->after->speed : NULL,
                       *before = test->before ? test->before->speed : NULL;
    return !now ? 0 : before && before->seconds > 0 ? now->seconds / before->seconds : now->ratio;
}

void html_put(const html_page *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(self->html, escaped);
}

void html_text(const html_page *self, const char *opening, const char *text, const char *closing) {
    if (!text)
        return;
    g_autofree char *clean = report_printable(text), *escaped = g_markup_escape_text(clean, -1);
    g_string_append_printf(self->html, "%s%s%s", opening, escaped, closing);
}

const char *html_anchor(const char *kind, const char *name) {
    g_autofree char *clean = report_printable(name),
                    *escaped = g_uri_escape_string(clean, NULL, false);
    return phrase("%s/%s", kind, escaped);
}
