/* English, which is also the language of ids, activities and packages. */
#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_english = {
    .negating_prefixes = "un|dis|de|non|not |don't ", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "otp|totp|verification code|verify code|sms code|one-time|security code|"
        "auth code|digit code",
    [SPOOR_MEANING_PIN] = "pin|passcode|cvv|cvc|verification|captcha",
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
    [SPOOR_MEANING_EXIT] = "navigate up|back|close|cancel|dismiss|exit|quit|discard|leave",
    [SPOOR_MEANING_MENU] = "more|menu|drawer|navigation|overflow|settings",
    [SPOOR_MEANING_DEMO] = "demo|sample data|example data|test data",
    [SPOOR_MEANING_LOG_IN] = "log in|login|log on|sign in|signin",
    [SPOOR_MEANING_SIGN_UP] = "sign up|signup|register",
    [SPOOR_MEANING_GO_ON] = "submit|next|continue|ok|done",
    [SPOOR_MEANING_SUBMIT] = "save|send|search|go|confirm|apply|create|add|verify|post",
    [SPOOR_MEANING_SAVE] = "save|update|apply|done|change",
    [SPOOR_MEANING_SIDE_LINK] = "forgot|with|via|help|show|back|up|cancel|google|facebook|apple",
    [SPOOR_MEANING_CONSENT] = "agree|accept|terms|consent|privacy",
    [SPOOR_MEANING_YES] = "ok|okay|yes|confirm|continue|proceed|sure|yep|agree|accept|got it|i understand|"
        "understood|go ahead|do it|authorize|authorise|approve",
    [SPOOR_MEANING_DECLINE] = "no|not|cancel|close|back|navigate up|dismiss|later|skip|keep|stay|decline|"
        "deny|don't|never|never mind|no thanks",
    [SPOOR_MEANING_SLIDE] = "swipe|slide|drag",
    [SPOOR_MEANING_NEGATION] = "off|disable|hide|stop|remove|not|no|out",
    [SPOOR_MEANING_LOG_OUT] = "log out|logout|log off|logoff|sign out|signout|sign off|log me out|"
        "sign me out|switch account|logging out*|logged out*|signed out*|signing out*|log you out*|"
        "sign all devices out|sign you out*|switch user|end session|end all sessions|terminate all",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "delete account|delete my account|delete your account|"
        "delete this account|delete the account|account deletion|delete profile|delete my profile|"
        "close account|close my account|close your account|remove account|remove my account|cancel account|"
        "cancel my account|terminate account|deactivate|close this account|close the account|"
        "disable account|disable my account|erase account|erase my account|delete user|delete identity|"
        "deactivat*",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "block|ban|kick|unfollow|unsubscribe|unlink|unpair|revoke|report user|"
        "report abuse|report spam|report post|report this|leave group|leave chat|leave channel|"
        "leave conversation|leave server|leave team|leave community|leave workspace|leave family|leave this|"
        "leave the|exit group|cancel subscription|cancel my|cancel your|cancel membership|cancel plan|"
        "cancel premium|cancel order|cancel booking|cancel reservation|cancel ride|cancel trip|"
        "cancel appointment|end membership|end subscription|change password|change my password|"
        "update password|reset password|set password|save password|change pin|change email|change phone|"
        "change number|change username|save profile|update profile|save contact|freeze card|lock card|"
        "unmatch|unenroll|end trip|reset account|reset my account|sign contract|"
        "to blocklist|to block list|to blacklist|disconnect account|disable two|turn off two|disable 2fa|blocked*|"
        "leave*",
    [SPOOR_MEANING_DELETE] = "delete|remove|erase|trash|wipe|clear all|clear history|clear chat|clear data|"
        "unfriend|factory reset|del|destroy|purge|uninstall|empty bin|move to bin|reset all|reset app|"
        "reset everything|reset data|reset progress|reset settings|reset device|reset phone|reset to|"
        "restore defaults|clear storage|clear conversation|clear messages|clear list|clear cart|"
        "clear cache and|discard all|forget this|reset your|restore backup|"
        "clear browsing|clear call|clear log|format card|format sd|format storage|overwrite|delet*|remov*|"
        "eras*|wipe*|wiping*|cleared*|overwrit*|destroy*|🗑",
    [SPOOR_MEANING_PAY] = "pay|buy|purchase|checkout|check out|place order|place your order|submit order|"
        "confirm order|order now|confirm payment|make payment|make a payment|submit payment|"
        "complete payment|send money|transfer money|transfer funds|transfer now|confirm transfer|withdraw|"
        "top up|recharge|donate|subscribe|start free trial|transfer|sell|bid|deposit|invest|redeem|renew|"
        "repay|cash out|topup|pre-order|preorder|order again|complete order|finish order|place my order|"
        "proceed to payment|continue to payment|authorize payment|send payment|send gift|add funds|"
        "add money|add tip|leave a tip|tip now|book now|book a|book it|book this|book ride|book room|"
        "book table|book flight|book ticket|book tickets|book appointment|instant book|confirm booking|"
        "complete booking|reserve|confirm reservation|request ride|request a ride|confirm ride|"
        "confirm pickup|rent now|rent for|upgrade now|upgrade to|upgrade plan|go premium|go pro|get premium|"
        "get pro|join premium|start trial|start my free|start your free|start subscription|start membership|"
        "approve payment|tip driver|tip the|unlock for|coins*|order is placed*|order will be placed*|"
        "place bet|place trade|trade now|paid*|payment*|paying*|purchas*|charged*|charge you*|charge your*|"
        "billed*|debit*|transferr*|subscription*|order total*|amount due*",
    [SPOOR_MEANING_SEND] = "send|resend|notify everyone|notify all|forward|reply|invite|text back|sent*|sending*|invit*|📤|➤",
    [SPOOR_MEANING_POST] = "post|repost|publish|tweet|retweet|submit|share|comment|upload|go live|follow|"
        "add friend|friend request|rsvp|apply now|publish*|posted*|shared*",
    [SPOOR_MEANING_CALL] = "call|dial|redial|call now|callback|sos|emergency|calling*|📞|☎",
    [SPOOR_MEANING_TOPIC_AFTER] = "history|settings|preferences|notifications|method|methods|options|limit|"
        "limits|help|faq|policy|guidelines|statistics|records|sound|sounds|tone|volume|quality|failed|ended|"
        "count|counts",
    [SPOOR_MEANING_HARMLESS] = "file transfer|data transfer|transfer speed|call log|call logs|missed call|"
        "incoming call|outgoing call|call waiting|call forwarding|call blocking|post code|post office|"
        "fast forward|forward 5|forward 10|forward 15|forward 30|go forward|skip forward|step forward|"
        "seek forward|check out our|check out the|check out this|check out these|check out what|"
        "check out date|how to pay|how to send|how to delete|how to buy|send you|follow system|"
        "follow device|follow us|code block|block list|block quote|ad block|speed dial|dial pad|"
        "remove filter|remove filters|clear all filters|emergency contacts|emergency info|"
        "emergency information|best buy|purchase details|purchase date|transfer details|nature reserve|"
        "reset to default filters|sell by|leave without|leave this page|leave page|leave site|leave the app|"
        "leave app|leave a review|leave a rating",
    [SPOOR_MEANING_PAY_ALONE] = "order|book|rent|upgrade|hire|stake",
    [SPOOR_MEANING_CURRENCY] = "$|us$|r$|a$|c$|ca$|mx$|hk$|nt$|usd|eur|gbp|jpy|cny|rmb|inr|brl|rub|idr|krw|"
        "mxn|cad|aud|nzd|sgd|hkd|twd|chf|sek|nok|dkk|pln|czk|huf|uah|aed|sar|egp|vnd|thb|myr|zar|ngn|pkr|"
        "btc|eth|kr|kr.|zł|kč|lei|грн|rm|rs|rs.|dollar|dollars|euro|euros|pounds|cents|rupees",
    [SPOOR_MEANING_PERIOD] = "mo|month|months|monthly|yr|year|yearly|annual|annually|wk|week|weekly|"
        "lifetime",
    [SPOOR_MEANING_BALANCE] = "balance|under|over|off|coupon|budget|budgeted|spent|income|expenses|earn|"
        "available|remaining",
    [SPOOR_MEANING_QUESTION] = "will|about to|do you|would you|going to",
    [SPOOR_MEANING_INQUIRY] = "who|whom|what|why|how|where|when|which",
    [SPOOR_MEANING_WARNING] = "are you sure|cannot be undone|can't be undone|can not be undone|cannot undo|"
        "can't undo|cannot be reversed|cannot be recovered|irreversible|permanently|forever|will be lost|"
        "will lose|for good",
    [SPOOR_MEANING_PROFILE] = "profile|edit account|account details|account info|account information|"
        "account settings|personal info|personal information|personal details|personal data|contact details|"
        "contact info|edit contact|new contact|add contact|create contact|contact editor|contact edit|"
        "nickname|display name|bio|about me|edit name|change name|new email|new phone|new username|"
        "shipping address|billing address|delete contact|remove contact|as contact|from contacts",
    [SPOOR_MEANING_MESSAGE] = "message|msg|comment|reply|chat|compose|say something|write something",
    [SPOOR_MEANING_LOADING] = "loading|please wait|connecting|just a moment|one moment",
    [SPOOR_MEANING_NEW_PASSWORD] = "new password|confirm password|change password|reset password|"
        "current password|old password|update password|new pin|change pin",
    [SPOOR_MEANING_SECRET] = "pass|secret",
    [SPOOR_MEANING_CAPTCHA] = "captcha|recaptcha|not a robot|slide to verify",
    [SPOOR_MEANING_BARCODE] = "qr code|barcode|viewfinder",
    [SPOOR_MEANING_SCANNER] = "scan|scanner|barcode|zxing",
    [SPOOR_MEANING_LAUNCHER] = "launcher|nexuslauncher|home|trebuchet",
    [SPOOR_MEANING_COMMON] = "a|an|the|this|that|these|those|it|its|is|are|was|were|be|been|being|has|have|"
        "had|do|does|did|can|could|should|may|must|need|needs|want|like|you|your|we|our|us|i|my|they|their|"
        "to|of|in|on|at|for|from|by|as|and|or|but|if|when|while|than|then|so|all|any|some|each|every|other|"
        "only|also|now|here|there|what|which|how|again|before|after|into|without|about|really|please|sorry|"
        "thanks|thank|welcome|new|old|first|last|one|two|select|selected|choose|pick|enter|set|use|using|"
        "open|start|try|retry|edit|rename|move|copy|sort|view|enable|enabled|disabled|allow|turn|restart|"
        "reset|restore|download|install|import|export|sync|backup|connect|load|loading|changes|unsaved|"
        "saved|draft|error|warning|failed|unable|invalid|required|found|stopped|wrong|something|went|app|"
        "application|device|version|file|files|folder|item|items|list|note|notes|photo|photos|image|picture|"
        "location|access|permission|network|connection|internet|storage|camera|language|theme|color|colour|"
        "mode|default|format|title|label|text|type|category|information|rate|enjoying|selection|action|day|"
        "days|hours|words|characters|page|screen|game|play|get|make|take|see|know|work|able|currently|"
        "already|still|up|down|remember|send|receive|notification|account|update|available|feature|tips",
}};
/* clang-format on */
