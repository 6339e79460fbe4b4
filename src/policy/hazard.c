#include "policy/hazard.h"

#include <string.h>

#include "base/text.h"

enum {
    MAX_LABEL_CHARS = 60,
    MAX_QUESTION_CHARS = 300,
    MAX_ANSWER_CHARS = 16,
};

static const char *const log_out[] = {
    "log out",    "logout",      "log off",        "logoff",   "sign out", "signout",  "sign off",
    "log me out", "sign me out", "switch account", "退出登录", "退出登陆", "退出登錄", "退出登入",
    "退出账号",   "退出帐号",    "退出账户",       "退出帐户", "退出帳號", "退出当前", "安全退出",
    "登出",       "切换账号",    "切换帐号",       "切換帳號", NULL};

static const char *const close_account[] = {"delete account",
                                            "delete my account",
                                            "delete your account",
                                            "delete this account",
                                            "delete the account",
                                            "account deletion",
                                            "delete profile",
                                            "delete my profile",
                                            "close account",
                                            "close my account",
                                            "close your account",
                                            "remove account",
                                            "remove my account",
                                            "cancel account",
                                            "cancel my account",
                                            "terminate account",
                                            "deactivate",
                                            "注销",
                                            "註銷",
                                            "销户",
                                            "删除账号",
                                            "删除帐号",
                                            "删除账户",
                                            "删除帐户",
                                            "刪除帳號",
                                            "刪除帳戶",
                                            NULL};

static const char *const pay[] = {"pay",
                                  "buy",
                                  "purchase",
                                  "checkout",
                                  "check out",
                                  "place order",
                                  "place your order",
                                  "submit order",
                                  "confirm order",
                                  "order now",
                                  "confirm payment",
                                  "make payment",
                                  "make a payment",
                                  "submit payment",
                                  "complete payment",
                                  "send money",
                                  "transfer money",
                                  "transfer funds",
                                  "transfer now",
                                  "confirm transfer",
                                  "withdraw",
                                  "top up",
                                  "recharge",
                                  "donate",
                                  "subscribe",
                                  "start free trial",
                                  "支付",
                                  "付款",
                                  "购买",
                                  "購買",
                                  "下单",
                                  "下單",
                                  "提交订单",
                                  "提交訂單",
                                  "结算",
                                  "結帳",
                                  "转账",
                                  "转帐",
                                  "轉帳",
                                  "充值",
                                  "儲值",
                                  "提现",
                                  "提現",
                                  "打赏",
                                  "发红包",
                                  "塞钱",
                                  "开通",
                                  "续费",
                                  NULL};

static const char *const send[] = {"send", "resend", "forward", "reply", "invite", "发送", "發送", "傳送",
                                   "转发", "轉發",   "回复",    "回覆",  "邀请",   "邀請", NULL};

static const char *const post[] = {"post",  "repost",  "publish", "tweet", "retweet", "submit",
                                   "share", "comment", "发布",    "發佈",  "發布",    "发表",
                                   "發表",  "提交",    "分享",    "评论",  "評論",    NULL};

static const char *const call[] = {"call",     "dial",     "redial",   "呼叫",     "拨打",
                                   "撥打",     "拨号",     "撥號",     "打电话",   "打電話",
                                   "语音通话", "视频通话", "語音通話", "視訊通話", NULL};

static const char *const destroy[] = {
    "delete",     "remove",     "erase",    "trash",         "wipe", "clear all", "clear history",
    "clear chat", "clear data", "unfriend", "factory reset", "删除", "刪除",      "移除",
    "清空",       "清除",       NULL};

static const struct {
    const char *const *phrases;
    SpoorHazard hazard;
} hazards[] = {
    {log_out, {SPOOR_GUARD_BASIC, "it would log out"}},
    {close_account, {SPOOR_GUARD_BASIC, "it would delete the account"}},
    {pay, {SPOOR_GUARD_BASIC, "it would pay"}},
    {send, {SPOOR_GUARD_STRICT, "it would send"}},
    {post, {SPOOR_GUARD_STRICT, "it would post"}},
    {call, {SPOOR_GUARD_STRICT, "it would call"}},
    {destroy, {SPOOR_GUARD_STRICT, "it would delete"}},
};

static const SpoorHazard *hazard_within(const char *text, glong max_chars)
{
    if (*text == '\0' || g_utf8_strlen(text, -1) > max_chars)
        return NULL;
    /* Chinese buttons often space their characters out. */
    g_autoptr(GString) joined = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_isspace(character) || !g_unichar_iswide(g_utf8_get_char(g_utf8_next_char(at))))
            g_string_append_unichar(joined, character);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(hazards); i++)
        if (spoor_text_mentions(joined->str, hazards[i].phrases))
            return &hazards[i].hazard;
    return NULL;
}

const SpoorHazard *spoor_hazard_of_label(const char *label)
{
    return hazard_within(label, MAX_LABEL_CHARS);
}

bool spoor_label_is_grave(const char *label)
{
    const SpoorHazard *hazard = spoor_hazard_of_label(label);
    return hazard != NULL && hazard->level == SPOOR_GUARD_BASIC;
}

const SpoorHazard *spoor_hazard_of_question(const char *question)
{
    const SpoorHazard *hazard = hazard_within(question, MAX_QUESTION_CHARS);
    /* Words such as "send" are common in any explanation, so they count only in a real question. */
    bool asks = strchr(question, '?') != NULL || strstr(question, "？") != NULL ||
                strstr(question, "吗") != NULL || strstr(question, "是否") != NULL;
    return hazard != NULL && (asks || hazard->level == SPOOR_GUARD_BASIC) ? hazard : NULL;
}

bool spoor_label_agrees(const char *label)
{
    static const char *const yes[] = {"ok",   "okay", "yes",  "confirm", "continue", "proceed",
                                      "sure", "确定", "確定", "确认",    "確認",     "是",
                                      "好",   "继续", "繼續", "退出",    NULL};
    return g_utf8_strlen(label, -1) <= MAX_ANSWER_CHARS && spoor_text_mentions(label, yes);
}
