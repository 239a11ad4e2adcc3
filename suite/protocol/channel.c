#include "channel.h"

#include <string.h>
#include <sys/socket.h>

bool channel_send(int descriptor, const json_t *message) {
    g_autofree char *text = json_dumps(message, JSON_COMPACT);
    size_t length = strlen(text);
    text[length++] = '\n';
    for (size_t sent = 0; sent < length;) {
        ssize_t count = send(descriptor, text + sent, length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        sent += (size_t)MAX(count, 0);
    }
    return true;
}

json_t *channel_take(GString *received) {
    const char *end = memchr(received->str, '\n', received->len);
    if (!end)
        return NULL;
    json_t *message = json_loadb(received->str, (size_t)(end - received->str), 0, NULL);
    g_string_erase(received, 0, end - received->str + 1);
    return message ? message : json_pack("{ss}", "error", "the worker's answer is garbled");
}

bool channel_receive(int descriptor, GString *received) {
    char bytes[8192];
    ssize_t count = recv(descriptor, bytes, sizeof bytes, 0);
    if (count > 0)
        g_string_append_len(received, bytes, count);
    return count > 0 || (count < 0 && errno == EINTR);
}

json_t *channel_string(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

const char *channel_text(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

size_t channel_count(const json_t *object, const char *name) {
    return (size_t)json_integer_value(json_object_get(object, name));
}
