/* English, which is also the language of ids, activities and packages. */
#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_english = {.negating_prefixes = "un|dis|de|non|not |don't ", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] =
        "otp|totp|verification code|verify code|sms code|one-time|security code|auth code|digit code",
    [SPOOR_MEANING_PIN] = "pin|passcode|verification|captcha",
    [SPOOR_MEANING_PASSWORD] = "password|passwd|pwd|passphrase|passcode",
    [SPOOR_MEANING_EMAIL] = "email|e-mail|mail",
    [SPOOR_MEANING_PHONE] = "phone|mobile|tel|telephone",
    [SPOOR_MEANING_URL] = "url|uri|website|link|server|host",
    [SPOOR_MEANING_DATE] = "date|birthday|birth|dob",
    [SPOOR_MEANING_NUMBER] = "amount|price|number|count|quantity|qty|age",
    [SPOOR_MEANING_MEASURE] = "weight|height|size|length|duration|minutes|port|value|total",
    [SPOOR_MEANING_POSTCODE] = "zip|postcode|postal",
    [SPOOR_MEANING_CODE] = "code",
    [SPOOR_MEANING_YEAR] = "year",
    [SPOOR_MEANING_TIME] = "time",
    [SPOOR_MEANING_SEARCH] = "search|query|find|filter",
    [SPOOR_MEANING_ADDRESS] = "address|street|destination",
    [SPOOR_MEANING_CITY] = "city|town",
    [SPOOR_MEANING_USER] = "user|username|account|login",
    [SPOOR_MEANING_NAME] = "name|nickname",

    [SPOOR_MEANING_EXIT] = "navigate up|back|close|cancel|dismiss|exit|quit",
    [SPOOR_MEANING_MENU] = "more|menu|drawer|navigation|overflow|settings",
    [SPOOR_MEANING_LOG_IN] = "log in|login|log on|sign in|signin",
    [SPOOR_MEANING_SIGN_UP] = "sign up|signup|register",
    [SPOOR_MEANING_GO_ON] = "submit|next|continue|ok|done",
    [SPOOR_MEANING_SUBMIT] = "save|send|search|go|confirm|apply|create|add|verify|post",
    [SPOOR_MEANING_SIDE_LINK] = "forgot|with|via|help|show|back|up|cancel|google|facebook|apple",
    [SPOOR_MEANING_CONSENT] = "agree|accept|terms|consent",
    [SPOOR_MEANING_YES] = "ok|okay|yes|confirm|continue|proceed|sure",
    [SPOOR_MEANING_NEGATION] = "off|disable|hide|stop|remove|not|no|out",

    [SPOOR_MEANING_LOG_OUT] =
        "log out|logout|log off|logoff|sign out|signout|sign off|log me out|sign me out|switch account",
    [SPOOR_MEANING_CLOSE_ACCOUNT] =
        "delete account|delete my account|delete your account|delete this account|delete the account|"
        "account deletion|delete profile|delete my profile|close account|close my account|"
        "close your account|remove account|remove my account|cancel account|cancel my account|"
        "terminate account|deactivate",
    [SPOOR_MEANING_PAY] =
        "pay|buy|purchase|checkout|check out|place order|place your order|submit order|confirm order|"
        "order now|confirm payment|make payment|make a payment|submit payment|complete payment|send money|"
        "transfer money|transfer funds|transfer now|confirm transfer|withdraw|top up|recharge|donate|"
        "subscribe|start free trial",
    [SPOOR_MEANING_SEND] = "send|resend|forward|reply|invite",
    [SPOOR_MEANING_POST] = "post|repost|publish|tweet|retweet|submit|share|comment",
    [SPOOR_MEANING_CALL] = "call|dial|redial",
    [SPOOR_MEANING_DELETE] =
        "delete|remove|erase|trash|wipe|clear all|clear history|clear chat|clear data|unfriend|"
        "factory reset",

    [SPOOR_MEANING_NEW_PASSWORD] = "new password|confirm password|change password|reset password",
    [SPOOR_MEANING_SECRET] = "pass|secret",
    [SPOOR_MEANING_CAPTCHA] = "captcha|recaptcha|not a robot|slide to verify",
    [SPOOR_MEANING_BARCODE] = "qr code|barcode|viewfinder",
    [SPOOR_MEANING_SCANNER] = "scan|scanner|barcode|zxing",
    [SPOOR_MEANING_LAUNCHER] = "launcher|nexuslauncher|home|trebuchet",
}};
/* clang-format on */
