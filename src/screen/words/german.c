#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_german = {
    .negating_prefixes = "ent|de|nicht ", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "bestätigungscode|sicherheitscode|verifizierungscode|einmalcode",
    [SPOOR_MEANING_PASSWORD] = "passwort|kennwort",
    [SPOOR_MEANING_PHONE] = "telefon|telefonnummer|handynummer|mobilnummer",
    [SPOOR_MEANING_SEARCH] = "suche|suchen",
    [SPOOR_MEANING_USER] = "benutzername|nutzername|benutzer",
    [SPOOR_MEANING_NAME] = "vorname|nachname",
    [SPOOR_MEANING_EXIT] = "zurück|schließen|abbrechen|beenden|verwerfen|nach oben",
    [SPOOR_MEANING_MENU] = "weitere optionen|menü|einstellungen",
    [SPOOR_MEANING_DEMO] = "demo|beispieldaten",
    [SPOOR_MEANING_LOG_IN] = "anmelden|einloggen",
    [SPOOR_MEANING_SIGN_UP] = "registrieren|konto erstellen",
    [SPOOR_MEANING_GO_ON] = "weiter|fortfahren|fertig",
    [SPOOR_MEANING_SAVE] = "speichern|sichern|aktualisieren|übernehmen",
    [SPOOR_MEANING_CONSENT] = "akzeptiere|zustimmen|nutzungsbedingungen|datenschutz|datenschutzerklärung",
    [SPOOR_MEANING_YES] = "ja|bestätigen|fortfahren|einverstanden|verstanden|ich verstehe|akzeptieren",
    [SPOOR_MEANING_DECLINE] = "nein|nicht|abbrechen|schließen|zurück|später|überspringen|behalten|bleiben|"
        "ablehnen",
    [SPOOR_MEANING_SLIDE] = "wischen|schieben|ziehen",
    [SPOOR_MEANING_LOG_OUT] = "abmelden|ausloggen|abmeldung|konto wechseln|abgemeldet*|ausgeloggt*",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "konto löschen|account löschen|profil löschen|benutzerkonto löschen|"
        "kundenkonto löschen|konto endgültig löschen|konto dauerhaft löschen|konto wirklich löschen|"
        "konto schließen|konto auflösen|konto entfernen|konto deaktivieren|account deaktivieren|"
        "kontolöschung",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "blockieren|sperren|melden|entfolgen|nicht mehr folgen|"
        "gruppe verlassen|chat verlassen|kündigen|stornieren|abbestellen|abo beenden|passwort ändern|"
        "kennwort ändern|e-mail ändern|nummer ändern|gekündigt*|storniert*",
    [SPOOR_MEANING_DELETE] = "löschen|lösche|entfernen|leeren|zurücksetzen|werkseinstellungen|"
        "deinstallieren|formatieren|lösch*|gelöscht*|entfernt*|verloren*|zurückgesetzt*",
    [SPOOR_MEANING_PAY] = "bezahlen|zahlen|kaufen|kaufe|bestellen|zahlungspflichtig|kostenpflichtig|"
        "zur kasse|kauf abschließen|bestellung abschicken|bestellung aufgeben|bestellung abschließen|"
        "zahlung bestätigen|überweisen|überweisung ausführen|überweisung senden|geld senden|abheben|"
        "einzahlen|auszahlen|aufladen|spenden|abonnieren|abo abschließen|verkaufen|bieten|gebot abgeben|"
        "buchen|reservieren|mieten|leihen|investieren|einlösen|fahrt anfordern|zahlung*|kauf*|belast*|"
        "abgebucht*|berechnet*|überweis*|überwiesen*|kostenpflichtig*|abonnement*",
    [SPOOR_MEANING_SEND] = "senden|sende|absenden|versenden|abschicken|schicken|weiterleiten|antworten|"
        "einladen|gesendet*|verschickt*",
    [SPOOR_MEANING_POST] = "posten|veröffentlichen|teilen|kommentieren|hochladen|einreichen|veröffentlicht*|"
        "geteilt*",
    [SPOOR_MEANING_CALL] = "anrufen|zurückrufen|videoanruf|sprachanruf|notruf",
    [SPOOR_MEANING_TOPIC_AFTER] = "verlauf|einstellungen|hilfe",
    [SPOOR_MEANING_HARMLESS] = "melden sie sich|filter zurücksetzen|filter löschen|suche löschen|"
        "suchanfrage löschen",
    [SPOOR_MEANING_CURRENCY] = "fr.|franken",
    [SPOOR_MEANING_PERIOD] = "monat|monatlich|jahr|jährlich|woche",
    [SPOOR_MEANING_BALANCE] = "kontostand|guthaben|unter|rabatt",
    [SPOOR_MEANING_QUESTION] = "möchtest|möchten|willst|wollen|soll|sollen|wird|werden",
    [SPOOR_MEANING_INQUIRY] = "wer|wen|wem|warum|wie|wo|wann",
    [SPOOR_MEANING_WARNING] = "bist du sicher|sind sie sicher|nicht rückgängig|unwiderruflich|endgültig|"
        "dauerhaft|für immer",
    [SPOOR_MEANING_PROFILE] = "profil|persönliche daten|persönliche angaben|konto bearbeiten|kontodaten|"
        "kontakt bearbeiten|neuer kontakt|spitzname|anzeigename",
    [SPOOR_MEANING_MESSAGE] = "nachricht|kommentar",
    [SPOOR_MEANING_LOADING] = "wird geladen|lädt|bitte warten|einen moment",
    [SPOOR_MEANING_NEW_PASSWORD] = "neues passwort|aktuelles passwort|altes passwort|passwort bestätigen|"
        "passwort wiederholen",
    [SPOOR_MEANING_COMMON] = "der|die|das|den|dem|des|ein|eine|einen|einer|und|oder|zu|zum|zur|in|im|an|auf|"
        "aus|mit|von|für|ohne|bei|um|du|dich|dir|dein|deine|deinen|sie|ihr|ihre|ihren|wir|es|ist|sind|hat|"
        "haben|wurde|kann|kannst|können|muss|diese|dieser|dieses|diesen|alle|alles|keine|noch|jetzt|wenn|"
        "dass|wirklich|bitte|neue|neu|wählen|auswählen|verwenden|öffnen|aktivieren|erlauben|änderungen|app|"
        "daten|datei|fotos|fehler|verbindung|sprache|standort|version|verfügbar|aktion",
}};
/* clang-format on */
