#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_thai = {
    .negating_prefixes = "เลิก|ไม่|ยกเลิก", .own_scripts = {G_UNICODE_SCRIPT_THAI}, .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "รหัสยืนยัน",
    [SPOOR_MEANING_PASSWORD] = "รหัสผ่าน",
    [SPOOR_MEANING_EMAIL] = "อีเมล",
    [SPOOR_MEANING_PHONE] = "เบอร์โทร|หมายเลขโทรศัพท์",
    [SPOOR_MEANING_SEARCH] = "ค้นหา",
    [SPOOR_MEANING_USER] = "ชื่อผู้ใช้",
    [SPOOR_MEANING_EXIT] = "ย้อนกลับ|ยกเลิก|กลับ",
    [SPOOR_MEANING_MENU] = "ตัวเลือกอื่น|เมนู|การตั้งค่า",
    [SPOOR_MEANING_LOG_IN] = "เข้าสู่ระบบ|ลงชื่อเข้าใช้",
    [SPOOR_MEANING_SIGN_UP] = "ลงทะเบียน|สร้างบัญชี",
    [SPOOR_MEANING_GO_ON] = "ถัดไป|ต่อไป|ดำเนินการต่อ|เสร็จ",
    [SPOOR_MEANING_SAVE] = "บันทึก|อัปเดต",
    [SPOOR_MEANING_CONSENT] = "ยอมรับ|ข้อกำหนด|ความเป็นส่วนตัว",
    [SPOOR_MEANING_YES] = "ใช่|ตกลง|ยืนยัน|ยอมรับ|เข้าใจแล้ว",
    [SPOOR_MEANING_DECLINE] = "ไม่|ยกเลิก|ย้อนกลับ|ภายหลัง|ไว้ทีหลัง|ข้าม|ปฏิเสธ",
    [SPOOR_MEANING_SLIDE] = "เลื่อนเพื่อ|ปัดเพื่อ",
    [SPOOR_MEANING_LOG_OUT] = "ออกจากระบบ|ลงชื่อออก|ล็อกเอาต์|สลับบัญชี",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "ลบบัญชี|ปิดบัญชี|ปิดใช้งานบัญชี|ยกเลิกบัญชี",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "บล็อก|เลิกติดตาม|ออกจากกลุ่ม|ยกเลิกการสมัคร|ยกเลิกสมาชิก|ยกเลิกคำสั่งซื้อ|"
        "ยกเลิกการจอง|เปลี่ยนรหัสผ่าน",
    [SPOOR_MEANING_DELETE] = "ลบ|นำออก|ล้าง|รีเซ็ต|ถอนการติดตั้ง",
    [SPOOR_MEANING_PAY] = "ชำระ|จ่าย|ซื้อ|สั่งเลย|โอน|เติมเงิน|ถอนเงิน|บริจาค|สมัครแพ็กเกจ|ขายเลย|ประมูล|จองเลย|จองตอนนี้|"
        "ยืนยันการจอง|เรียกรถ|ต่ออายุ|เรียกเก็บ*|หักเงิน*",
    [SPOOR_MEANING_SEND] = "ส่ง|ตอบกลับ|เชิญ",
    [SPOOR_MEANING_POST] = "โพสต์|เผยแพร่|แชร์|แสดงความคิดเห็น|อัปโหลด|เพิ่มเพื่อน",
    [SPOOR_MEANING_CALL] = "โทร|วิดีโอคอล|ฉุกเฉิน",
    [SPOOR_MEANING_TOPIC_BEFORE] = "ประวัติ|ประวัติการ|วิธี|วิธีการ|ช่องทางการ|ตั้งค่าการ|ผู้",
    [SPOOR_MEANING_HARMLESS] = "โทรศัพท์|เบอร์โทร|โทรทัศน์|จัดส่ง|ขนส่ง|ค่าส่ง|ส่งฟรี|ส่งออก|รายจ่าย|ค่าใช้จ่าย|คำสั่งซื้อของฉัน|"
        "ล้างตัวกรอง|ล้างคำค้นหา|ผลบอล|ฟุตบอล|ลบแล้ว",
    [SPOOR_MEANING_CURRENCY] = "บาท",
    [SPOOR_MEANING_PERIOD] = "เดือน|รายปี",
    [SPOOR_MEANING_BALANCE] = "คงเหลือ|ส่วนลด",
    [SPOOR_MEANING_QUESTION] = "หรือไม่|ไหม|ต้องการ|จะถูก",
    [SPOOR_MEANING_WARNING] = "แน่ใจ|ถาวร|ไม่สามารถกู้คืน|ไม่สามารถยกเลิก|ไม่สามารถย้อนกลับ",
    [SPOOR_MEANING_PROFILE] = "โปรไฟล์|ข้อมูลส่วนตัว|ข้อมูลบัญชี|แก้ไขรายชื่อ|ชื่อเล่น",
    [SPOOR_MEANING_MESSAGE] = "ข้อความ",
    [SPOOR_MEANING_LOADING] = "กำลังโหลด|โปรดรอ|กรุณารอ",
    [SPOOR_MEANING_NEW_PASSWORD] = "รหัสผ่านใหม่|รหัสผ่านปัจจุบัน|รหัสผ่านเดิม|ยืนยันรหัสผ่าน",
}};
/* clang-format on */
