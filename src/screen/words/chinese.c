/* Chinese, simplified and traditional. */
#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_chinese = {
    .negating_prefixes = "取消|不", .own_scripts = {G_UNICODE_SCRIPT_HAN}, .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "验证码|驗證碼|动态码",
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
    [SPOOR_MEANING_EXIT] = "返回|关闭|取消|退出|關閉|放弃|放棄|离开|離開",
    [SPOOR_MEANING_MENU] = "更多|菜单|设置|選單|設定",
    [SPOOR_MEANING_DEMO] = "演示|示例数据",
    [SPOOR_MEANING_LOG_IN] = "登录|登陆|登入",
    [SPOOR_MEANING_SIGN_UP] = "注册",
    [SPOOR_MEANING_GO_ON] = "下一步|确定|確定|提交",
    [SPOOR_MEANING_SUBMIT] = "确认|完成|保存|发送|搜索|添加|確認|儲存",
    [SPOOR_MEANING_SAVE] = "保存|儲存|完成|更新|修改",
    [SPOOR_MEANING_SIDE_LINK] = "忘记|帮助",
    [SPOOR_MEANING_CONSENT] = "同意|已阅读|隐私|隱私|条款|條款|协议|協議",
    [SPOOR_MEANING_YES] = "确定|確定|确认|確認|是|好|继续|繼續|退出|同意|知道了|我了解|我已了解|仍要",
    [SPOOR_MEANING_DECLINE] = "否|不|取消|关闭|關閉|返回|暂不|暫不|稍后|稍後|以后|以後|跳过|跳過|略過|保留|"
        "再想想|算了|拒绝|拒絕",
    [SPOOR_MEANING_SLIDE] = "滑动|滑動|右滑|拖动",
    [SPOOR_MEANING_NEGATION] = "关闭|停止|隐藏",
    [SPOOR_MEANING_LOG_OUT] = "退出登录|退出登陆|退出登錄|退出登入|退出账号|退出帐号|退出账户|退出帐户|"
        "退出帳號|退出当前|安全退出|登出|切换账号|切换帐号|切換帳號",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "注销|註銷|销户|删除账号|删除帐号|删除账户|删除帐户|刪除帳號|刪除帳戶",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "拉黑|加入黑名单|加入黑名單|屏蔽|封锁|封鎖|举报|檢舉|取消关注|取消關注|"
        "取消追蹤|退订|退訂|取消订阅|取消訂閱|取消订单|取消訂單|取消预订|取消預訂|退款|退群|退出群|退出社群|"
        "離開群組|解绑|解綁|解除绑定|解除綁定|修改密码|修改密碼|更改密码|更改密碼|變更密碼|重置密码|"
        "重設密碼|更换手机|更換手機|挂失|冻结",
    [SPOOR_MEANING_DELETE] = "删除|刪除|移除|清空|清除|抹掉|抹除|格式化|恢复出厂|恢復原廠|卸载|解除安裝|"
        "销毁|銷毀|解散|还原所有|重置所有|重設所有",
    [SPOOR_MEANING_PAY] = "支付|付款|购买|購買|下单|下單|提交订单|提交訂單|结算|結帳|转账|转帐|轉帳|充值|"
        "儲值|提现|提現|打赏|发红包|塞钱|开通|续费|买入|買入|卖出|賣出|出售|出价|出價|竞拍|抢购|搶購|"
        "立即预订|立即預訂|立即预约|确认预订|确认订单|確認訂單|立即叫车|确认呼叫|订阅|訂閱|開通|續費|續訂|"
        "續約|付費|付费|缴费|繳費|还款|還款|汇款|匯款|捐款|捐赠|捐贈|赞赏|贊助|結算|轉賬|免押金|立即升级|"
        "立即升級|扣款*|扣费*|扣費*|扣除*|收取*|收费*|实付*|应付*|應付*",
    [SPOOR_MEANING_SEND] = "发送|發送|傳送|转发|轉發|回复|回覆|邀请|邀請|寄送|送出|重发|重發|群发",
    [SPOOR_MEANING_POST] = "发布|發佈|發布|发表|發表|提交|分享|评论|評論|上传|上傳|发帖|發文|留言|投稿|"
        "加关注|加好友|添加好友|开始直播|開始直播",
    [SPOOR_MEANING_CALL] = "呼叫|拨打|撥打|拨号|撥號|打电话|打電話|语音通话|视频通话|語音通話|視訊通話|"
        "紧急求助|緊急求救|报警|報警",
    [SPOOR_MEANING_TOPIC_AFTER] = "记录|記錄|紀錄|历史|歷史|设置|設定|方式|通知|帮助|說明|说明|须知|协议|"
        "明细|明細|详情|管理|中心|成功|失败|失敗|区|區|数|數|者|人|时间|時間|日期",
    [SPOOR_MEANING_HARMLESS] = "支付宝|支付寶|已发送|已發送|已傳送|已删除|已刪除|最近删除|最近刪除|已购买|"
        "已購買|待付款|待支付|已支付|已订阅|我的订阅|我的发布|我的评论|未开通|已开通|文件传输|清除筛选|"
        "拨号盘",
    [SPOOR_MEANING_CURRENCY] = "元|万元|萬元|块|塊|美元|港币|人民币",
    [SPOOR_MEANING_PERIOD] = "月|年|季|周|週",
    [SPOOR_MEANING_BALANCE] = "余额|餘額|以下|以上|优惠券|預算|预算|收入|支出|起",
    [SPOOR_MEANING_QUESTION] = "吗|是否|嗎|将|將|确定要|確定要",
    [SPOOR_MEANING_INQUIRY] = "如何|怎么|怎樣|为什么|為什麼",
    [SPOOR_MEANING_WARNING] = "无法恢复|無法恢復|無法復原|不可恢复|无法撤销|無法撤銷|不可撤销|不可逆|永久|"
        "确定吗|確定嗎",
    [SPOOR_MEANING_PROFILE] = "个人资料|個人資料|個人檔案|个人信息|個人資訊|编辑资料|編輯資料|账号信息|"
        "帳號資訊|昵称|暱稱|个性签名|個人簡介|编辑联系人|新建联系人|編輯聯絡人|新增聯絡人|收货地址|更改名字",
    [SPOOR_MEANING_MESSAGE] = "消息|訊息|说点什么",
    [SPOOR_MEANING_LOADING] = "加载中|正在加载|正在载入|正在載入|请稍候|请稍等|载入中|載入中|請稍候|连接中",
    [SPOOR_MEANING_NEW_PASSWORD] = "新密码|确认密码|新密碼|確認密碼|原密码|旧密码|当前密码|舊密碼|目前密碼",
    [SPOOR_MEANING_CAPTCHA] = "图形验证|拖动滑块|人机验证",
    [SPOOR_MEANING_BARCODE] = "二维码|条码",
}};
/* clang-format on */
