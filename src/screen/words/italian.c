#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_italian = {
    .negating_prefixes = "dis|non ", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "codice di verifica|codice di sicurezza",
    [SPOOR_MEANING_PHONE] = "telefono|cellulare",
    [SPOOR_MEANING_SEARCH] = "cerca|ricerca",
    [SPOOR_MEANING_USER] = "utente",
    [SPOOR_MEANING_NAME] = "nome|cognome",
    [SPOOR_MEANING_EXIT] = "indietro|chiudi|annulla|scarta|torna indietro",
    [SPOOR_MEANING_MENU] = "altre opzioni|impostazioni",
    [SPOOR_MEANING_DEMO] = "dati di esempio",
    [SPOOR_MEANING_LOG_IN] = "accedi",
    [SPOOR_MEANING_SIGN_UP] = "registrati|iscriviti|crea account",
    [SPOOR_MEANING_GO_ON] = "avanti|continua|prosegui|fatto",
    [SPOOR_MEANING_SAVE] = "salva|aggiorna|applica",
    [SPOOR_MEANING_CONSENT] = "accetto|termini",
    [SPOOR_MEANING_YES] = "sì|conferma|continua|accetta|procedi|ho capito|va bene",
    [SPOOR_MEANING_DECLINE] = "no|non|annulla|chiudi|indietro|non ora|più tardi|salta|mantieni|rifiuta",
    [SPOOR_MEANING_SLIDE] = "scorri|trascina",
    [SPOOR_MEANING_LOG_OUT] = "esci|disconnetti|disconnettiti|disconnessione|cambia account|uscire*|"
        "disconnett*|disconness*",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "elimina account|elimina l'account|elimina il mio account|"
        "elimina il tuo account|eliminare l'account|eliminare il tuo account|cancella account|"
        "cancella l'account|chiudi account|chiudi il conto|disattiva account|disattiva l'account|"
        "elimina profilo",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "blocca|segnala|smetti di seguire|non seguire più|abbandona|scollega|"
        "disdici|annulla abbonamento|annulla l'abbonamento|annulla ordine|annulla prenotazione|"
        "cambia password|modifica password|reimposta password",
    [SPOOR_MEANING_DELETE] = "elimina|eliminare|cancella|cancellare|rimuovi|svuota|ripristina|disinstalla|"
        "formatta|elimin*|cancellat*|cancellazion*|rimoss*|rimuov*",
    [SPOOR_MEANING_PAY] = "paga|pagare|acquista|acquistare|compra ora|compra|ordina ora|effettua l'ordine|"
        "conferma ordine|conferma l'ordine|invia ordine|conferma pagamento|procedi al pagamento|"
        "vai alla cassa|trasferisci|invia denaro|fai un bonifico|preleva|dona|abbonati|vendi|fai un'offerta|"
        "prenota|noleggia|rinnova|investi|riscatta|pagament*|acquist*|addebit*|bonific*|abbonament*",
    [SPOOR_MEANING_SEND] = "invia|inviare|inoltra|rispondi|invita|manda|invia*",
    [SPOOR_MEANING_POST] = "pubblica|condividi|commenta|pubblica*|condivi*",
    [SPOOR_MEANING_CALL] = "chiama|richiama|videochiamata|emergenza",
    [SPOOR_MEANING_TOPIC_BEFORE] = "cronologia|impostazioni|aiuto",
    [SPOOR_MEANING_HARMLESS] = "cancella filtri|rimuovi filtri|cancella ricerca",
    [SPOOR_MEANING_PERIOD] = "mese|mensile|anno|annuale|settimana",
    [SPOOR_MEANING_BALANCE] = "saldo|sconto",
    [SPOOR_MEANING_QUESTION] = "vuoi|desideri|verrà|verranno|sarà|saranno|stai per",
    [SPOOR_MEANING_INQUIRY] = "chi|perché|quando|quanto",
    [SPOOR_MEANING_WARNING] = "sei sicuro|sei sicura|non può essere annullata|irreversibile|definitivamente|"
        "permanentemente|per sempre",
    [SPOOR_MEANING_PROFILE] = "profilo|dati personali|informazioni personali|modifica account|"
        "modifica contatto|nuovo contatto",
    [SPOOR_MEANING_MESSAGE] = "messaggio|commento",
    [SPOOR_MEANING_LOADING] = "caricamento|attendi|attendere",
    [SPOOR_MEANING_NEW_PASSWORD] = "nuova password|password attuale|vecchia password|conferma password",
    [SPOOR_MEANING_COMMON] = "il|lo|la|i|gli|le|l|un|una|di|del|della|dei|a|al|alla|da|in|nel|con|su|per|"
        "senza|e|o|che|si|ti|tuo|tua|tuoi|tue|è|sono|ha|hai|essere|stato|può|puoi|questo|questa|questi|"
        "tutto|tutti|tutte|più|ora|se|ma|davvero|voler|nuovo|nuova|scegli|seleziona|usa|apri|attiva|"
        "consenti|modifiche|app|dati|file|foto|errore|connessione|lingua|posizione|versione|disponibile|"
        "azione",
}};
/* clang-format on */
