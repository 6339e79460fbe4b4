#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_japanese = {
    .negating_prefixes = "非", .own_scripts = {G_UNICODE_SCRIPT_HIRAGANA, G_UNICODE_SCRIPT_KATAKANA}, .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "認証コード|確認コード|ワンタイム|認証番号",
    [SPOOR_MEANING_PASSWORD] = "パスワード|暗証番号",
    [SPOOR_MEANING_EMAIL] = "メールアドレス",
    [SPOOR_MEANING_PHONE] = "電話番号|携帯番号",
    [SPOOR_MEANING_SEARCH] = "検索",
    [SPOOR_MEANING_USER] = "ユーザー名|ユーザーid",
    [SPOOR_MEANING_NAME] = "名前|氏名",
    [SPOOR_MEANING_EXIT] = "戻る|閉じる|キャンセル|終了|破棄|上へ移動",
    [SPOOR_MEANING_MENU] = "その他のオプション|メニュー",
    [SPOOR_MEANING_DEMO] = "デモ|サンプルデータ",
    [SPOOR_MEANING_LOG_IN] = "ログイン|サインイン",
    [SPOOR_MEANING_SIGN_UP] = "新規登録|会員登録|アカウントを作成",
    [SPOOR_MEANING_GO_ON] = "次へ|続ける|続行|完了|進む",
    [SPOOR_MEANING_SAVE] = "保存|更新|適用|変更する",
    [SPOOR_MEANING_CONSENT] = "同意|利用規約|プライバシー",
    [SPOOR_MEANING_YES] = "はい|確認|確定|続行|了解|承認|実行|わかりました|理解しました",
    [SPOOR_MEANING_DECLINE] = "いいえ|キャンセル|閉じる|戻る|後で|あとで|スキップ|やめる|しない|中止",
    [SPOOR_MEANING_SLIDE] = "スワイプ|スライド",
    [SPOOR_MEANING_LOG_OUT] = "ログアウト|サインアウト|ログオフ|アカウントを切り替え",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "アカウントを削除|アカウント削除|アカウントの削除|アカウントを閉鎖|"
        "アカウントを無効|アカウントを停止|退会|利用解除",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "ブロック|通報|報告する|フォロー解除|フォローを解除|グループを退|"
        "連携を解除|連携解除|解約|登録を解除|注文をキャンセル|予約をキャンセル|購入をキャンセル|"
        "パスワードを変更|パスワード変更|パスワードの変更|パスワードを再設定",
    [SPOOR_MEANING_DELETE] = "削除|消去|消す|初期化|リセット|空にする|すべてクリア|履歴をクリア|"
        "アンインストール|失われ*",
    [SPOOR_MEANING_PAY] = "購入|支払|買う|今すぐ買|注文する|注文を確定|注文確定|レジに進む|決済|送金|振込|"
        "振り込|出金|入金|チャージ|寄付|課金|申し込む|申込む|売却|売る|出品する|入札|予約する|予約を確定|"
        "今すぐ予約|レンタル|配車|請求*|引き落と*|料金*",
    [SPOOR_MEANING_SEND] = "送信|送る|転送|返信|招待",
    [SPOOR_MEANING_POST] = "投稿|公開する|共有|シェア|コメントする|提出|アップロード|フォローする",
    [SPOOR_MEANING_CALL] = "発信|電話する|電話をかける|通話する|ビデオ通話|音声通話|緊急通報",
    [SPOOR_MEANING_TOPIC_AFTER] = "履歴|方法|い方法|い履歴|済|一覧|について|者|先|日|ヘルプ",
    [SPOOR_MEANING_HARMLESS] = "削除しない|削除済|最近削除|送信しない|共有しない|購入しない|ブロックリスト|"
        "検索キーワードを削除|条件をリセット",
    [SPOOR_MEANING_CURRENCY] = "円|万円|ドル",
    [SPOOR_MEANING_PERIOD] = "月額|年額",
    [SPOOR_MEANING_BALANCE] = "残高|予算|割引",
    [SPOOR_MEANING_QUESTION] = "ますか|ですか|されます",
    [SPOOR_MEANING_INQUIRY] = "なぜ|どうやって",
    [SPOOR_MEANING_WARNING] = "よろしいですか|本当に|元に戻せません|元に戻すことはできません|取り消せません|"
        "復元できません|完全に",
    [SPOOR_MEANING_PROFILE] = "プロフィール|個人情報|アカウント情報|会員情報|連絡先を編集|連絡先の編集|"
        "新しい連絡先|ニックネーム|自己紹介",
    [SPOOR_MEANING_MESSAGE] = "メッセージ|コメント",
    [SPOOR_MEANING_LOADING] = "読み込み中|お待ちください|接続中",
    [SPOOR_MEANING_NEW_PASSWORD] = "新しいパスワード|現在のパスワード",
}};
/* clang-format on */
