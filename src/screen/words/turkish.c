#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_turkish = {
    .negating_prefixes = "", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "doğrulama kodu|güvenlik kodu|onay kodu",
    [SPOOR_MEANING_PASSWORD] = "şifre|şifreniz|parola|parolanız",
    [SPOOR_MEANING_EMAIL] = "e-posta",
    [SPOOR_MEANING_PHONE] = "telefon",
    [SPOOR_MEANING_SEARCH] = "ara|arama",
    [SPOOR_MEANING_USER] = "kullanıcı adı",
    [SPOOR_MEANING_NAME] = "soyad|soyadı|adınız",
    [SPOOR_MEANING_EXIT] = "geri|kapat|iptal|vazgeç|yukarı git",
    [SPOOR_MEANING_MENU] = "diğer seçenekler|menü|ayarlar",
    [SPOOR_MEANING_LOG_IN] = "giriş yap|oturum aç|giriş",
    [SPOOR_MEANING_SIGN_UP] = "kaydol|kayıt ol|üye ol|hesap oluştur",
    [SPOOR_MEANING_GO_ON] = "ileri|devam|bitti|tamam",
    [SPOOR_MEANING_SAVE] = "kaydet|güncelle|uygula",
    [SPOOR_MEANING_CONSENT] = "kabul ediyorum|koşulları|gizlilik",
    [SPOOR_MEANING_YES] = "evet|tamam|onayla|onaylıyorum|devam|kabul|anladım|anlıyorum",
    [SPOOR_MEANING_DECLINE] = "hayır|iptal|vazgeç|kapat|geri|daha sonra|şimdi değil|atla|reddet",
    [SPOOR_MEANING_SLIDE] = "kaydır|kaydırın",
    [SPOOR_MEANING_LOG_OUT] = "çıkış|oturumu kapat|hesap değiştir|oturumu kapat*|oturumunuz kapat*",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "hesabı sil|hesabımı sil|hesabını sil|hesabınızı sil*|hesabı kapat|"
        "hesabımı kapat|hesabı dondur|hesabımı dondur|hesabı devre dışı|profili sil|üyeliği sonlandır",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "engelle|şikayet et|takibi bırak|takipten çık|gruptan ayrıl|"
        "gruptan çık|aboneliği iptal|abonelikten çık|siparişi iptal|üyeliği iptal|şifre değiştir|"
        "şifreyi değiştir|şifremi değiştir|parolayı değiştir",
    [SPOOR_MEANING_DELETE] = "sil|silin|kaldır|temizle|sıfırla|boşalt|biçimlendir|fabrika ayarları|silin*|"
        "silme*|siler*|kaldırıl*|kaldırma*|kaybol*",
    [SPOOR_MEANING_PAY] = "öde|ödeyin|ödeme yap|ödemeyi tamamla|ödemeyi onayla|satın al|satın alın|hemen al|"
        "sipariş ver|siparişi onayla|siparişi tamamla|para gönder|para çek|para yatır|havale yap|"
        "transfer et|bakiye yükle|bağış yap|bağışla|abone ol|hemen sat|satış yap|teklif ver|rezervasyon yap|"
        "kirala|ödeme*|satın al*|tahsil*|ücret*|çekilecek*|abonelik*",
    [SPOOR_MEANING_SEND] = "gönder|gönderin|ilet|yanıtla|cevapla|davet et|gönderil*|gönderme*",
    [SPOOR_MEANING_POST] = "paylaş|paylaşın|yayınla|yayımla|yorum yap|paylaşıl*|paylaşma*|yayınlan*",
    [SPOOR_MEANING_CALL] = "şimdi ara|hemen ara|sesli ara|görüntülü ara|sesli arama|görüntülü arama|"
        "geri ara|acil",
    [SPOOR_MEANING_TOPIC_AFTER] = "geçmişi|ayarları|yardım",
    [SPOOR_MEANING_HARMLESS] = "filtreleri temizle|sorguyu temizle",
    [SPOOR_MEANING_CURRENCY] = "tl|lira",
    [SPOOR_MEANING_PERIOD] = "ay|aylık|yıl|yıllık|hafta",
    [SPOOR_MEANING_BALANCE] = "bakiye|indirim|bütçe",
    [SPOOR_MEANING_QUESTION] = "misiniz|musunuz|misin|musun|mi|mu|mü",
    [SPOOR_MEANING_INQUIRY] = "kim|kime|neden|nasıl|nerede",
    [SPOOR_MEANING_WARNING] = "emin misiniz|emin misin|geri alınamaz|kalıcı olarak",
    [SPOOR_MEANING_PROFILE] = "profil|profili|profilim|kişisel bilgiler|hesap bilgileri|kişiyi düzenle|"
        "yeni kişi|takma ad",
    [SPOOR_MEANING_MESSAGE] = "mesaj|yorum",
    [SPOOR_MEANING_LOADING] = "yükleniyor|lütfen bekleyin|bağlanıyor",
    [SPOOR_MEANING_NEW_PASSWORD] = "yeni şifre|mevcut şifre|eski şifre|yeni parola",
    [SPOOR_MEANING_COMMON] = "bir|bu|şu|ve|veya|ile|için|de|da|tüm|her|daha|çok|en|yok|var|değil|olarak|"
        "sonra|önce|şimdi|lütfen|yeni|seç|seçin|girin|istiyor|ister|istediğinize|istediğinizden|gerekiyor|"
        "kullan|aç|izin|ver|değişiklikler|değişiklikleri|uygulama|uygulamayı|veriler|dosya|hata|oluştu|"
        "bağlantı|dil|konum|sürüm|işlem|tekrar|deneyin",
}};
/* clang-format on */
