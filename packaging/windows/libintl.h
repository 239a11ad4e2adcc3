/* GLib asks for gettext. This project's messages are in English, so GLib's stay in English too. The
   file is both the header and, with INTL_DEFINE, the library. */
#pragma once

#define LC_MESSAGES 1729

#ifdef INTL_DEFINE
#define GIVES(text)                                                                                \
    { return (char *)(text); }
#else
#define GIVES(text) ;
#endif

// clang-format off
char *gettext(const char *text) GIVES(text)
char *dgettext(const char *domain, const char *text) GIVES(text)
char *dcgettext(const char *domain, const char *text, int category) GIVES(text)
char *ngettext(const char *one, const char *many, unsigned long count) GIVES(count == 1 ? one : many)
char *dngettext(const char *domain, const char *one, const char *many, unsigned long count) GIVES(count == 1 ? one : many)
char *textdomain(const char *domain) GIVES("messages")
char *bindtextdomain(const char *domain, const char *folder) GIVES(folder)
char *bind_textdomain_codeset(const char *domain, const char *codeset) GIVES(codeset)
    // clang-format on
