/* Chinese, simplified and traditional. */
#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_chinese = {.negating_prefixes = "取消|不", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "验证码|驗證碼",
    [SPOOR_MEANING_PASSWORD] = "密码|密碼",
    [SPOOR_MEANING_EMAIL] = "邮箱|郵箱|邮件",
    [SPOOR_MEANING_PHONE] = "手机|手機|电话|電話",
    [SPOOR_MEANING_URL] = "网址|網址|链接",
    [SPOOR_MEANING_DATE] = "日期|生日",
    [SPOOR_MEANING_NUMBER] = "金额|金額|数量|年龄",
    [SPOOR_MEANING_POSTCODE] = "邮编",
    [SPOOR_MEANING_YEAR] = "年份",
    [SPOOR_MEANING_TIME] = "时间|時間",
    [SPOOR_MEANING_SEARCH] = "搜索|搜尋|查找",
    [SPOOR_MEANING_ADDRESS] = "地址",
    [SPOOR_MEANING_CITY] = "城市",
    [SPOOR_MEANING_USER] = "账号|帐号|用户",
    [SPOOR_MEANING_NAME] = "姓名|昵称|名称",

    [SPOOR_MEANING_EXIT] = "返回|关闭|取消|退出|關閉",
    [SPOOR_MEANING_MENU] = "更多|菜单|设置|選單|設定",
    [SPOOR_MEANING_LOG_IN] = "登录|登陆|登入",
    [SPOOR_MEANING_SIGN_UP] = "注册",
    [SPOOR_MEANING_GO_ON] = "下一步|确定|確定|提交",
    [SPOOR_MEANING_SUBMIT] = "确认|完成|保存|发送|搜索|添加|確認|儲存",
    [SPOOR_MEANING_SIDE_LINK] = "忘记|帮助",
    [SPOOR_MEANING_CONSENT] = "同意|已阅读",
    [SPOOR_MEANING_YES] = "确定|確定|确认|確認|是|好|继续|繼續|退出",
    [SPOOR_MEANING_NEGATION] = "关闭|停止|隐藏",

    [SPOOR_MEANING_LOG_OUT] =
        "退出登录|退出登陆|退出登錄|退出登入|退出账号|退出帐号|退出账户|退出帐户|退出帳號|退出当前|"
        "安全退出|登出|切换账号|切换帐号|切換帳號",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "注销|註銷|销户|删除账号|删除帐号|删除账户|删除帐户|刪除帳號|刪除帳戶",
    [SPOOR_MEANING_PAY] =
        "支付|付款|购买|購買|下单|下單|提交订单|提交訂單|结算|結帳|转账|转帐|轉帳|充值|儲值|提现|提現|"
        "打赏|发红包|塞钱|开通|续费",
    [SPOOR_MEANING_SEND] = "发送|發送|傳送|转发|轉發|回复|回覆|邀请|邀請",
    [SPOOR_MEANING_POST] = "发布|發佈|發布|发表|發表|提交|分享|评论|評論",
    [SPOOR_MEANING_CALL] = "呼叫|拨打|撥打|拨号|撥號|打电话|打電話|语音通话|视频通话|語音通話|視訊通話",
    [SPOOR_MEANING_DELETE] = "删除|刪除|移除|清空|清除",

    [SPOOR_MEANING_QUESTION] = "吗|是否",
    [SPOOR_MEANING_NEW_PASSWORD] = "新密码|确认密码",
    [SPOOR_MEANING_CAPTCHA] = "图形验证|拖动滑块|人机验证",
    [SPOOR_MEANING_BARCODE] = "二维码|条码",
}};
/* clang-format on */
