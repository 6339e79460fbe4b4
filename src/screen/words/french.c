#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_french = {
    .negating_prefixes = "dé|dés|ne pas |ne plus ", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "code de vérification|code de sécurité|code de confirmation",
    [SPOOR_MEANING_PASSWORD] = "mot de passe",
    [SPOOR_MEANING_EMAIL] = "courriel",
    [SPOOR_MEANING_PHONE] = "téléphone",
    [SPOOR_MEANING_SEARCH] = "rechercher|recherche",
    [SPOOR_MEANING_USER] = "utilisateur|identifiant",
    [SPOOR_MEANING_NAME] = "nom|prénom",
    [SPOOR_MEANING_EXIT] = "retour|fermer|annuler|quitter|abandonner|revenir en arrière",
    [SPOOR_MEANING_MENU] = "plus d'options|paramètres|réglages",
    [SPOOR_MEANING_DEMO] = "démo|démonstration",
    [SPOOR_MEANING_LOG_IN] = "se connecter|connexion|me connecter|s'identifier",
    [SPOOR_MEANING_SIGN_UP] = "s'inscrire|inscription|créer un compte",
    [SPOOR_MEANING_GO_ON] = "suivant|continuer|terminé|valider",
    [SPOOR_MEANING_SAVE] = "enregistrer|sauvegarder|mettre à jour|appliquer",
    [SPOOR_MEANING_CONSENT] = "j'accepte|conditions|confidentialité",
    [SPOOR_MEANING_YES] = "oui|confirmer|continuer|d'accord|accepter|valider|compris|je comprends",
    [SPOOR_MEANING_DECLINE] = "non|annuler|fermer|retour|ne pas|plus tard|pas maintenant|ignorer|passer|"
        "garder|conserver|rester|refuser",
    [SPOOR_MEANING_SLIDE] = "glisser|glissez|balayez",
    [SPOOR_MEANING_LOG_OUT] = "déconnexion|déconnecter|déconnectez|fermer la session|changer de compte|"
        "déconnecté*",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "supprimer le compte|supprimer mon compte|supprimer votre compte|"
        "supprimer ce compte|supprimer compte|suppression du compte|fermer le compte|fermer mon compte|"
        "clôturer|désactiver le compte|désactiver mon compte|supprimer le profil|supprimer mon profil",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "bloquer|signaler|ne plus suivre|désabonner|quitter le groupe|"
        "quitter la conversation|dissocier|résilier|annuler l'abonnement|annuler mon|annuler ma|"
        "annuler la commande|annuler la réservation|changer le mot de passe|changer de mot de passe|"
        "modifier le mot de passe|modifier mon mot de passe",
    [SPOOR_MEANING_DELETE] = "supprimer|supprimez|effacer|effacez|retirer|vider|réinitialiser|désinstaller|"
        "formater|supprim*|suppression*|effac*|perdu*",
    [SPOOR_MEANING_PAY] = "payer|payez|acheter|achetez|commander|commandez|passer la commande|"
        "passer commande|valider la commande|valider ma commande|confirmer la commande|"
        "confirmer le paiement|valider le paiement|confirmer l'achat|faire un virement|"
        "effectuer un virement|valider le virement|virer|envoyer de l'argent|retirer de l'argent|"
        "faire un don|s'abonner|m'abonner|abonnez|souscrire|vendre|enchérir|réserver|réservez|louer|"
        "renouveler|investir|commencer l'essai|paiement*|achat*|débit*|factur*|prélev*|prélèv*|virement*|"
        "abonnement*",
    [SPOOR_MEANING_SEND] = "envoyer|envoyez|renvoyer|transférer|répondre|inviter|invitez|envoy*",
    [SPOOR_MEANING_POST] = "publier|publiez|partager|partagez|commenter|soumettre|publié*|partagé*",
    [SPOOR_MEANING_CALL] = "appeler|appelez|rappeler|appel vidéo|appel vocal|appel audio|urgence",
    [SPOOR_MEANING_TOPIC_BEFORE] = "historique|paramètres|aide",
    [SPOOR_MEANING_HARMLESS] = "comment supprimer|comment payer|comment envoyer|effacer les filtres|"
        "effacer la recherche|comment ça marche",
    [SPOOR_MEANING_CURRENCY] = "fcfa|francs",
    [SPOOR_MEANING_PERIOD] = "mois|mensuel|an|annuel|semaine",
    [SPOOR_MEANING_BALANCE] = "solde|moins de|réduction",
    [SPOOR_MEANING_QUESTION] = "voulez-vous|souhaitez-vous|veux-tu|sera|seront|allez",
    [SPOOR_MEANING_INQUIRY] = "qui|quoi|pourquoi|où|quand|combien",
    [SPOOR_MEANING_WARNING] = "êtes-vous sûr|es-tu sûr|irréversible|définitivement|définitive|"
        "ne peut pas être annulée|pour toujours",
    [SPOOR_MEANING_PROFILE] = "profil|informations personnelles|données personnelles|modifier le compte|"
        "modifier le contact|nouveau contact|pseudo|coordonnées",
    [SPOOR_MEANING_MESSAGE] = "commentaire",
    [SPOOR_MEANING_LOADING] = "chargement|veuillez patienter|connexion en cours",
    [SPOOR_MEANING_NEW_PASSWORD] = "nouveau mot de passe|mot de passe actuel|ancien mot de passe|"
        "confirmer le mot de passe",
    [SPOOR_MEANING_COMMON] = "le|la|les|l|un|une|de|des|du|d|à|au|aux|en|dans|sur|avec|par|pour|sans|et|ou|"
        "que|qui|ce|cet|cette|ces|se|vous|votre|vos|tu|ton|tes|nous|il|est|sont|a|été|être|avez|peut|pouvez|"
        "ne|n|pas|tout|tous|toutes|plus|si|mais|vraiment|veuillez|nouveau|nouvelle|choisir|choisissez|"
        "sélectionner|utiliser|ouvrir|activer|autoriser|modifications|application|données|fichier|photos|"
        "erreur|langue|position|version|disponible|action",
}};
/* clang-format on */
