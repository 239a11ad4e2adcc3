#include "channel.h"

#include "spawned.h"

#include <string.h>

char *channel_line(const json_t *message) {
    g_autofree char *text = json_dumps(message, JSON_COMPACT);
    return g_strconcat(text, "\n", NULL);
}

bool channel_adopt(void) {
    return spawned_adopt_channel();
}

void channel_tell_parent(const json_t *message) {
    static GMutex lock;
    g_autofree char *line = channel_line(message);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    spawned_write_to_parent(line, strlen(line));
}

void channel_sign_of_life(void) {
    g_autoptr(json_t) nothing = json_object();
    channel_tell_parent(nothing);
}

json_t *channel_take(GString *received) {
    const char *end = memchr(received->str, '\n', received->len);
    if (!end)
        return NULL;
    json_t *message = json_loadb(received->str, (size_t)(end - received->str), 0, NULL);
    g_string_erase(received, 0, end - received->str + 1);
    return message ? message : json_pack("{ss}", "error", "the worker's answer is garbled");
}

json_t *channel_next_request(GString *received) {
    json_t *request = NULL;
    char bytes[8192];
    while (!(request = channel_take(received))) {
        size_t count = spawned_read_from_parent(bytes, sizeof bytes);
        if (count == 0)
            return NULL;
        g_string_append_len(received, bytes, (gssize)count);
    }
    return request;
}

/* JSON holds only UTF-8, and a path may be any bytes. So a byte that is not UTF-8 travels as the
   private-use character ESCAPED_BYTES + byte, as does each byte of such a character itself. */
enum { ESCAPED_BYTES = 0xF700 };

static bool is_escape(gunichar code) {
    return code >= ESCAPED_BYTES + 0x80 && code <= ESCAPED_BYTES + 0xFF;
}

json_t *channel_string(const char *text) {
    if (!text)
        return json_null();
    if (g_str_is_ascii(text))
        return json_string_nocheck(text);
    g_autoptr(GString) escaped = g_string_new(NULL);
    while (*text) {
        gunichar code = g_utf8_get_char_validated(text, -1);
        bool plain = g_unichar_validate(code) && !is_escape(code);
        g_string_append_unichar(escaped, plain ? code : ESCAPED_BYTES + (gunichar)(guchar)*text);
        text = plain ? g_utf8_next_char(text) : text + 1;
    }
    return json_string(escaped->str);
}

void channel_set(json_t *object, const char *name, const char *text) {
    json_object_set_new(object, name, channel_string(text));
}

const char *channel_text(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    if (!text || g_str_is_ascii(text))
        return text;
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar code = g_utf8_get_char(text);
        if (is_escape(code))
            g_string_append_c(bytes, (char)(code - ESCAPED_BYTES));
        else
            g_string_append_unichar(bytes, code);
    }
    return g_intern_string(bytes->str);
}

size_t channel_count(const json_t *object, const char *name) {
    return (size_t)json_integer_value(json_object_get(object, name));
}
