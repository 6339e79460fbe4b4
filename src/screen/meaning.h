/* What the words of a label or an id mean. The phrases stand in screen/words/, in one table a language, and
 * nowhere else. Pure; any thread. */
#pragma once

#include "screen/screen.h"

typedef enum {
    /* What a field takes. Where a label names several, the first wins: "phone number" is a phone's. */
    SPOOR_MEANING_ONE_TIME_CODE,
    SPOOR_MEANING_PIN,
    SPOOR_MEANING_PASSWORD,
    SPOOR_MEANING_EMAIL,
    SPOOR_MEANING_PHONE,
    SPOOR_MEANING_URL,
    SPOOR_MEANING_DATE,
    SPOOR_MEANING_NUMBER,
    SPOOR_MEANING_MEASURE,
    SPOOR_MEANING_POSTCODE,
    SPOOR_MEANING_CODE, /* of any other kind */
    SPOOR_MEANING_YEAR,
    SPOOR_MEANING_TIME,
    SPOOR_MEANING_SEARCH,
    SPOOR_MEANING_ADDRESS,
    SPOOR_MEANING_CITY,
    SPOOR_MEANING_USER,
    SPOOR_MEANING_NAME,
    SPOOR_MEANING_TEXT, /* any other field. It has no phrases, and it ends this group */

    /* What a button does. */
    SPOOR_MEANING_EXIT, /* goes up, closes or cancels */
    SPOOR_MEANING_MENU, /* opens a menu, a drawer or the settings */
    SPOOR_MEANING_DEMO, /* loads sample data */
    SPOOR_MEANING_LOG_IN,
    SPOOR_MEANING_SIGN_UP,
    SPOOR_MEANING_GO_ON,  /* to a form's next page */
    SPOOR_MEANING_SUBMIT, /* sends off a form in any other way */
    SPOOR_MEANING_SAVE,
    SPOOR_MEANING_SIDE_LINK, /* stands by a login form, but does not send it */
    SPOOR_MEANING_CONSENT,   /* a check box that a form needs */
    SPOOR_MEANING_YES,       /* agrees to a question */
    SPOOR_MEANING_DECLINE,   /* says no. Just before a harmful phrase, it undoes that */
    SPOOR_MEANING_SLIDE,     /* is dragged */
    SPOOR_MEANING_NEGATION,  /* turns a label into its opposite */

    /* Harmful phrases: what a button does to the account. See policy/hazard.h. */
    SPOOR_MEANING_LOG_OUT,
    SPOOR_MEANING_CLOSE_ACCOUNT,
    SPOOR_MEANING_CHANGE_ACCOUNT,
    SPOOR_MEANING_DELETE,
    SPOOR_MEANING_PAY,
    SPOOR_MEANING_SEND,
    SPOOR_MEANING_POST,
    SPOOR_MEANING_CALL,
    SPOOR_MEANING_TOPIC_AFTER,  /* makes a noun of one of the last four: "purchase history" */
    SPOOR_MEANING_TOPIC_BEFORE, /* the same, where the order of words is the other way */
    SPOOR_MEANING_HARMLESS,     /* only seems to hold one: "file transfer" */

    /* Money. */
    SPOOR_MEANING_PAY_ALONE, /* pays only as a button's one word: "Order", but not "Sort order" */
    SPOOR_MEANING_CURRENCY,  /* $ stands for every currency sign */
    SPOOR_MEANING_AMOUNT,    /* a currency next to a number. It has no phrases */
    SPOOR_MEANING_PERIOD,    /* makes an amount the price of a plan */
    SPOOR_MEANING_BALANCE,   /* shows that an amount is no price */

    /* What a screen or a text is about. */
    SPOOR_MEANING_QUESTION, /* asks, or tells what will happen */
    SPOOR_MEANING_INQUIRY,  /* asks for more than a yes or a no */
    SPOOR_MEANING_WARNING,  /* there may be no way back */
    SPOOR_MEANING_PROFILE,  /* an account's details, or a contact's */
    SPOOR_MEANING_MESSAGE,
    SPOOR_MEANING_NEW_PASSWORD,
    SPOOR_MEANING_SECRET, /* may be about one */
    SPOOR_MEANING_LOADING,
    SPOOR_MEANING_CAPTCHA,
    SPOOR_MEANING_BARCODE,
    SPOOR_MEANING_SCANNER,  /* in an activity's name */
    SPOOR_MEANING_LAUNCHER, /* in a package's name */
    SPOOR_MEANING_COMMON,   /* frequent words, which only help to tell the language */
    SPOOR_MEANING_COUNT,
} SpoorMeaning;

/* A set of meanings, such as SPOOR_MEANINGS(EMAIL) | SPOOR_MEANINGS(PHONE). */
typedef guint64 SpoorMeanings;
#define SPOOR_MEANING_BIT(meaning) ((SpoorMeanings)1 << (meaning))
#define SPOOR_MEANINGS(name) SPOOR_MEANING_BIT(SPOOR_MEANING_##name)

/* The meanings of all phrases in `text`, in any language and any case. A phrase must stand as whole words;
 * camelCase and snake_case are separate words, and so is each character of a script that has no spaces. The
 * cost grows with the text, and not with the number of phrases. */
SpoorMeanings spoor_text_meanings(const char *text);
bool spoor_text_means(const char *text, SpoorMeaning meaning);

typedef struct {
    SpoorMeanings meanings;
    SpoorMeanings
        at_edge; /* of the phrases that begin a clause or end the text, where a command has its verb */
    int length;  /* in letters. A character of a script like Chinese counts as three */
    bool asks;   /* it has a question mark */
    /* Only for a question, since these cost more: */
    SpoorMeanings stems; /* see words/language.h */
    bool is_known;       /* it seems to be in a language that has a table */
} SpoorWording;

SpoorWording spoor_text_wording(const char *text, bool is_question);

/* The meanings of the widget's label, or of its id if it has no label. Running text means nothing. */
SpoorMeanings spoor_widget_meanings(const SpoorWidget *widget);
bool spoor_widget_means(const SpoorWidget *widget, SpoorMeaning meaning);

/* Whether one label undoes the other, as "Unfollow" does "Follow". */
bool spoor_labels_are_opposites(const char *a, const char *b);
