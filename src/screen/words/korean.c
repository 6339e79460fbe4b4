#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_korean = {
    .negating_prefixes = "비|미", .own_scripts = {G_UNICODE_SCRIPT_HANGUL}, .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "인증번호|인증 코드",
    [SPOOR_MEANING_PASSWORD] = "비밀번호|암호|패스워드",
    [SPOOR_MEANING_EMAIL] = "이메일",
    [SPOOR_MEANING_PHONE] = "전화번호|휴대폰|휴대전화",
    [SPOOR_MEANING_SEARCH] = "검색",
    [SPOOR_MEANING_USER] = "아이디|사용자 이름",
    [SPOOR_MEANING_NAME] = "이름",
    [SPOOR_MEANING_EXIT] = "뒤로|닫기|취소|종료|위로 이동",
    [SPOOR_MEANING_MENU] = "더보기|메뉴|설정",
    [SPOOR_MEANING_DEMO] = "데모",
    [SPOOR_MEANING_LOG_IN] = "로그인",
    [SPOOR_MEANING_SIGN_UP] = "회원가입|가입하기|계정 만들기",
    [SPOOR_MEANING_GO_ON] = "다음|계속|완료",
    [SPOOR_MEANING_SAVE] = "저장|업데이트|적용|수정 완료",
    [SPOOR_MEANING_CONSENT] = "동의|약관|개인정보 처리",
    [SPOOR_MEANING_YES] = "확인|동의|계속|진행|알겠습니다|이해했습니다",
    [SPOOR_MEANING_DECLINE] = "아니요|아니오|취소|닫기|뒤로|나중에|다음에|건너뛰기|유지|거부|안 함",
    [SPOOR_MEANING_SLIDE] = "밀어서|스와이프",
    [SPOOR_MEANING_LOG_OUT] = "로그아웃|계정 전환",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "탈퇴|계정 삭제|계정을 삭제|계정 비활성화|계정 해지|계정 폐쇄",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "차단|신고|언팔로우|팔로우 취소|그룹 나가기|채팅방 나가기|연결 해제|"
        "해지|구독 취소|주문 취소|예약 취소|비밀번호 변경|비밀번호 재설정|번호 변경",
    [SPOOR_MEANING_DELETE] = "삭제|지우기|제거|비우기|초기화|포맷|지워*|지우*|사라*",
    [SPOOR_MEANING_PAY] = "결제|구매|구입|지불|주문하기|바로 주문|주문 확정|송금|이체|출금|입금|충전하기|"
        "기부|후원|구독|판매하기|매수|매도|입찰|예약하기|예매|대여|호출하기|선물하기|청구*|요금*|차감*",
    [SPOOR_MEANING_SEND] = "보내기|전송|발송|전달|답장|초대|보내*|보낼*",
    [SPOOR_MEANING_POST] = "게시|공유|댓글 달기|등록하기|제출|업로드|올리기|팔로우|친구 추가",
    [SPOOR_MEANING_CALL] = "전화하기|전화 걸기|통화하기|영상 통화|음성 통화|긴급",
    [SPOOR_MEANING_TOPIC_AFTER] = "내역|기록|설정|수단|방법|관리|목록|안내|알림|정보|판|물|글|자|됨|된|일",
    [SPOOR_MEANING_HARMLESS] = "삭제된|삭제됨|최근 삭제|차단 목록|검색어 삭제|검색어 지우기|필터 초기화",
    [SPOOR_MEANING_CURRENCY] = "원|만원|달러",
    [SPOOR_MEANING_PERIOD] = "월|연간|개월",
    [SPOOR_MEANING_BALANCE] = "잔액|할인|예산|이하",
    [SPOOR_MEANING_QUESTION] = "습니까|까요|시겠|됩니다",
    [SPOOR_MEANING_INQUIRY] = "어떻게|누구",
    [SPOOR_MEANING_WARNING] = "정말|되돌릴 수 없|복구할 수 없|취소할 수 없|영구",
    [SPOOR_MEANING_PROFILE] = "프로필|개인정보 수정|회원정보|내 정보|계정 정보|연락처 편집|연락처 수정|"
        "새 연락처|닉네임",
    [SPOOR_MEANING_MESSAGE] = "메시지|댓글",
    [SPOOR_MEANING_LOADING] = "로딩|불러오는 중|기다려|연결 중",
    [SPOOR_MEANING_NEW_PASSWORD] = "새 비밀번호|현재 비밀번호|비밀번호 확인",
}};
/* clang-format on */
