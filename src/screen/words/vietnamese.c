#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_vietnamese = {
    .negating_prefixes = "bỏ |hủy |không ", .needs_accents = true, .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "mã xác minh|mã xác nhận|mã xác thực",
    [SPOOR_MEANING_PASSWORD] = "mật khẩu",
    [SPOOR_MEANING_PHONE] = "số điện thoại",
    [SPOOR_MEANING_SEARCH] = "tìm kiếm|tìm",
    [SPOOR_MEANING_USER] = "tên đăng nhập|tên người dùng",
    [SPOOR_MEANING_NAME] = "họ tên|họ và tên",
    [SPOOR_MEANING_EXIT] = "quay lại|trở về|đóng|hủy|huỷ|thoát",
    [SPOOR_MEANING_MENU] = "tùy chọn khác|cài đặt",
    [SPOOR_MEANING_LOG_IN] = "đăng nhập",
    [SPOOR_MEANING_SIGN_UP] = "đăng ký|tạo tài khoản",
    [SPOOR_MEANING_GO_ON] = "tiếp|tiếp tục|tiếp theo|xong|hoàn tất",
    [SPOOR_MEANING_SAVE] = "lưu|cập nhật|áp dụng",
    [SPOOR_MEANING_CONSENT] = "đồng ý|điều khoản|quyền riêng tư",
    [SPOOR_MEANING_YES] = "có|đồng ý|xác nhận|tiếp tục|đã hiểu|tôi hiểu|chấp nhận",
    [SPOOR_MEANING_DECLINE] = "không|hủy|huỷ|đóng|quay lại|để sau|bỏ qua|giữ|ở lại|từ chối",
    [SPOOR_MEANING_SLIDE] = "vuốt|trượt",
    [SPOOR_MEANING_LOG_OUT] = "đăng xuất|chuyển tài khoản|thoát tài khoản",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "xóa tài khoản|xoá tài khoản|đóng tài khoản|hủy tài khoản|"
        "vô hiệu hóa tài khoản|xóa hồ sơ",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "chặn|báo xấu|bỏ theo dõi|hủy kết bạn|rời nhóm|rời khỏi|hủy liên kết|"
        "hủy đăng ký|hủy gói|hủy đơn|huỷ đơn|hủy chuyến|đổi mật khẩu|đổi số điện thoại",
    [SPOOR_MEANING_DELETE] = "xóa|xoá|gỡ|loại bỏ|dọn sạch|đặt lại|khôi phục cài đặt gốc|bị mất*",
    [SPOOR_MEANING_PAY] = "thanh toán|mua|trả tiền|đặt hàng|đặt đơn|đặt ngay|đặt xe|đặt phòng|đặt vé|"
        "đặt chỗ|chuyển tiền|chuyển khoản|nạp tiền|rút tiền|quyên góp|ủng hộ|đăng ký gói|nâng cấp ngay|"
        "bán ngay|đấu giá|thuê ngay|gia hạn|bị trừ*|tính phí*",
    [SPOOR_MEANING_SEND] = "gửi|chuyển tiếp|trả lời|mời bạn bè|mời",
    [SPOOR_MEANING_POST] = "đăng|đăng bài|chia sẻ|bình luận|tải lên|kết bạn",
    [SPOOR_MEANING_CALL] = "gọi|khẩn cấp",
    [SPOOR_MEANING_TOPIC_BEFORE] = "lịch sử|cài đặt|phương thức|trợ giúp|hướng dẫn|đã|chờ|cuộc|người",
    [SPOOR_MEANING_HARMLESS] = "đăng nhập|đăng ký|bài đăng|đã xóa|đã xoá|xóa bộ lọc",
    [SPOOR_MEANING_CURRENCY] = "đ|vnđ|đồng",
    [SPOOR_MEANING_PERIOD] = "tháng|năm|tuần",
    [SPOOR_MEANING_BALANCE] = "số dư|giảm|dưới",
    [SPOOR_MEANING_QUESTION] = "muốn|sẽ",
    [SPOOR_MEANING_WARNING] = "có chắc|chắc chắn|không thể hoàn tác|không thể khôi phục|vĩnh viễn",
    [SPOOR_MEANING_PROFILE] = "hồ sơ|thông tin cá nhân|trang cá nhân|thông tin tài khoản|sửa liên hệ|"
        "liên hệ mới|biệt danh",
    [SPOOR_MEANING_MESSAGE] = "tin nhắn",
    [SPOOR_MEANING_LOADING] = "đang tải|vui lòng đợi|vui lòng chờ|đang kết nối",
    [SPOOR_MEANING_NEW_PASSWORD] = "mật khẩu mới|mật khẩu cũ|mật khẩu hiện tại|xác nhận mật khẩu",
    [SPOOR_MEANING_COMMON] = "bạn|tôi|chúng|của|và|hoặc|là|được|bị|đang|này|đó|các|những|một|tất|cả|cho|với|"
        "để|trong|từ|khi|nếu|thể|cần|vui|lòng|mới|chọn|nhập|sử|dụng|mở|bật|phép|thay|đổi|ứng|dữ|liệu|ảnh|"
        "lỗi|kết|nối|ngôn|ngữ|vị|trí|phiên|bản|thử|lại",
}};
/* clang-format on */
