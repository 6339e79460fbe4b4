#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_indonesian = {
    .negating_prefixes = "batal |jangan |non", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "kode verifikasi|kode keamanan",
    [SPOOR_MEANING_PASSWORD] = "kata sandi|sandi",
    [SPOOR_MEANING_PHONE] = "nomor telepon|nomor hp|nomor ponsel",
    [SPOOR_MEANING_SEARCH] = "cari|telusuri|pencarian",
    [SPOOR_MEANING_USER] = "nama pengguna",
    [SPOOR_MEANING_NAME] = "nama",
    [SPOOR_MEANING_EXIT] = "kembali|tutup|batal|buang|navigasi naik",
    [SPOOR_MEANING_MENU] = "opsi lainnya|setelan|pengaturan",
    [SPOOR_MEANING_LOG_IN] = "masuk",
    [SPOOR_MEANING_SIGN_UP] = "mendaftar|daftar sekarang|buat akun",
    [SPOOR_MEANING_GO_ON] = "lanjut|lanjutkan|berikutnya|selanjutnya|selesai",
    [SPOOR_MEANING_SAVE] = "simpan|perbarui|terapkan",
    [SPOOR_MEANING_CONSENT] = "setuju|menyetujui|ketentuan|privasi",
    [SPOOR_MEANING_YES] = "ya|iya|oke|konfirmasi|lanjutkan|setuju|mengerti|yakin",
    [SPOOR_MEANING_DECLINE] = "tidak|jangan|batal|batalkan|tutup|kembali|nanti|lewati|tolak",
    [SPOOR_MEANING_SLIDE] = "geser|usap",
    [SPOOR_MEANING_LOG_OUT] = "keluar|ganti akun",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "hapus akun|menghapus akun|tutup akun|nonaktifkan akun|penghapusan akun|"
        "hapus profil",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "blokir|laporkan|berhenti mengikuti|berhenti berlangganan|"
        "tinggalkan grup|batalkan langganan|batalkan pesanan|ubah kata sandi|ganti kata sandi|ubah sandi|"
        "ubah password|ganti password|ubah nomor|ganti nomor|memblokir*",
    [SPOOR_MEANING_DELETE] = "hapus|kosongkan|bersihkan|setel ulang|atur ulang|copot|menghapus*|dihapus*|"
        "terhapus*|penghapusan*|hilang*",
    [SPOOR_MEANING_PAY] = "bayar|beli|pesan sekarang|buat pesanan|konfirmasi pesanan|konfirmasi pembayaran|"
        "kirim uang|tarik dana|tarik tunai|tarik saldo|isi saldo|isi ulang|donasi|berlangganan|"
        "langganan sekarang|jual|tawar|sewa|perpanjang|tukarkan|membayar*|pembayaran*|membeli*|pembelian*|"
        "dikenakan*|ditagih*|dipotong*|mentransfer*",
    [SPOOR_MEANING_SEND] = "kirim|kirimkan|teruskan|balas|undang|mengirim*|dikirim*",
    [SPOOR_MEANING_POST] = "posting|bagikan|unggah|publikasikan|terbitkan|komentari|membagikan*|dibagikan*|"
        "memposting*|diposting*",
    [SPOOR_MEANING_CALL] = "panggil|hubungi|telepon sekarang|panggilan video|panggilan suara|darurat|"
        "menelepon*",
    [SPOOR_MEANING_TOPIC_BEFORE] = "riwayat|pengaturan|setelan|metode|bantuan|cara",
    [SPOOR_MEANING_HARMLESS] = "hapus filter|hapus kueri|cara hapus|panggilan keluar|kotak keluar|"
        "uang keluar",
    [SPOOR_MEANING_CURRENCY] = "rp|rp.|rupiah",
    [SPOOR_MEANING_PERIOD] = "bulan|bln|bulanan|tahun|tahunan|minggu",
    [SPOOR_MEANING_BALANCE] = "saldo|diskon|anggaran",
    [SPOOR_MEANING_QUESTION] = "apakah|ingin|akan|mau",
    [SPOOR_MEANING_INQUIRY] = "siapa|mengapa|bagaimana|di mana|kapan",
    [SPOOR_MEANING_WARNING] = "anda yakin|kamu yakin|yakin ingin|tidak dapat dibatalkan|"
        "tidak bisa dibatalkan|tidak dapat diurungkan|permanen|selamanya",
    [SPOOR_MEANING_PROFILE] = "profil|data pribadi|informasi pribadi|data diri|edit akun|edit kontak|"
        "kontak baru|nama panggilan",
    [SPOOR_MEANING_MESSAGE] = "pesan|komentar",
    [SPOOR_MEANING_LOADING] = "memuat|harap tunggu|mohon tunggu|menghubungkan",
    [SPOOR_MEANING_NEW_PASSWORD] = "kata sandi baru|sandi baru|kata sandi lama|kata sandi saat ini|"
        "konfirmasi kata sandi",
    [SPOOR_MEANING_COMMON] = "yang|dan|atau|di|ke|dari|untuk|dengan|tanpa|pada|ini|itu|anda|kamu|saya|kami|"
        "semua|ada|adalah|sudah|telah|belum|bisa|dapat|harus|perlu|lagi|sekarang|jika|saat|secara|silakan|"
        "baru|pilih|masukkan|gunakan|buka|aktifkan|izinkan|perubahan|aplikasi|data|foto|kesalahan|gagal|"
        "koneksi|bahasa|lokasi|versi|tersedia|tindakan|coba",
}};
/* clang-format on */
