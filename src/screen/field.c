#include "screen/field.h"

#include "base/text.h"

bool spoor_text_names_password(const char *text)
{
    static const char *const phrases[] = {"password", "passwd", "pwd",  "passphrase",
                                          "passcode", "密码",   "密碼", NULL};
    return spoor_text_mentions(text, phrases);
}

bool spoor_text_names_one_time_code(const char *text)
{
    static const char *const phrases[] = {
        "otp",       "verification code", "verify code", "sms code", "one-time", "security code",
        "auth code", "digit code",        "验证码",      "驗證碼",   NULL};
    return spoor_text_mentions(text, phrases);
}
