#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_spanish = {
    .negating_prefixes = "des|no ", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "código de verificación|código de seguridad|código sms",
    [SPOOR_MEANING_PASSWORD] = "contraseña|clave",
    [SPOOR_MEANING_EMAIL] = "correo",
    [SPOOR_MEANING_PHONE] = "teléfono|móvil|celular",
    [SPOOR_MEANING_SEARCH] = "buscar|búsqueda",
    [SPOOR_MEANING_USER] = "usuario",
    [SPOOR_MEANING_NAME] = "nombre|apellido|apellidos",
    [SPOOR_MEANING_EXIT] = "atrás|volver|cerrar|cancelar|descartar|navegar hacia arriba",
    [SPOOR_MEANING_MENU] = "más opciones|menú|ajustes|configuración",
    [SPOOR_MEANING_DEMO] = "demostración|datos de ejemplo",
    [SPOOR_MEANING_LOG_IN] = "iniciar sesión|inicia sesión|acceder|ingresar",
    [SPOOR_MEANING_SIGN_UP] = "registrarse|regístrate|crear cuenta",
    [SPOOR_MEANING_GO_ON] = "siguiente|continuar|listo|hecho",
    [SPOOR_MEANING_SAVE] = "guardar|actualizar|aplicar",
    [SPOOR_MEANING_CONSENT] = "acepto|términos|privacidad",
    [SPOOR_MEANING_YES] = "sí|aceptar|confirmar|continuar|de acuerdo|entendido|entiendo|vale",
    [SPOOR_MEANING_DECLINE] = "no|cancelar|cerrar|atrás|volver|ahora no|más tarde|omitir|mantener|conservar|"
        "rechazar",
    [SPOOR_MEANING_SLIDE] = "desliza|deslizar|deslice",
    [SPOOR_MEANING_LOG_OUT] = "cerrar sesión|cerrar la sesión|cierra sesión|cierra la sesión|"
        "cerrar tu sesión|cerrar todas las sesiones|finalizar sesión|salir|desconectarse|cambiar de cuenta|"
        "cerrará tu sesión*|cerrará la sesión*",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "eliminar cuenta|eliminar mi cuenta|eliminar la cuenta|"
        "eliminar tu cuenta|elimina tu cuenta|borrar cuenta|borrar mi cuenta|borrar la cuenta|"
        "borrar tu cuenta|cerrar cuenta|cerrar mi cuenta|cerrar la cuenta|cancelar cuenta|desactivar cuenta|"
        "desactivar mi cuenta|desactivar la cuenta|darse de baja|darme de baja|eliminar perfil",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "bloquear|denunciar|dejar de seguir|abandonar|salir del grupo|"
        "desvincular|cancelar suscripción|cancelar la suscripción|cancelar mi|cancelar pedido|"
        "cancelar reserva|anular|cambiar contraseña|cambiar la contraseña|cambiar correo|cambiar número",
    [SPOOR_MEANING_DELETE] = "eliminar|elimina|elimine|borrar|borra|quitar|suprimir|vaciar|restablecer|"
        "desinstalar|formatear|elimin*|borra*|perder*",
    [SPOOR_MEANING_PAY] = "pagar|paga|pague|comprar|compra ahora|compra ya|compre|cómpralo|finalizar compra|"
        "confirmar compra|realizar pedido|hacer pedido|confirmar pedido|tramitar pedido|pedir ahora|"
        "confirmar pago|realizar pago|transferir|enviar dinero|retirar|recargar saldo|depositar|donar|"
        "dona ahora|suscribirse|suscribirme|suscríbete|vender|pujar|reservar|reserva ahora|alquilar|"
        "contratar|renovar|invertir en|canjear|pedir viaje|solicitar viaje|hazte premium|iniciar prueba|"
        "pago*|compra*|cobr*|cargará*|cargo*|transferencia*|suscripci*",
    [SPOOR_MEANING_SEND] = "enviar|envía|envíe|reenviar|responder|invitar|invita|mandar|envia*",
    [SPOOR_MEANING_POST] = "publicar|compartir|comparte|comentar|subir foto|subir vídeo|subir archivo|"
        "publicará*|compartir*",
    [SPOOR_MEANING_CALL] = "llamar|llama ahora|llámanos|videollamada|emergencia|llamará*",
    [SPOOR_MEANING_TOPIC_BEFORE] = "historial|ajustes|opciones|ayuda|cómo",
    [SPOOR_MEANING_HARMLESS] = "cómo eliminar|cómo borrar|quitar filtros|borrar filtros|borrar búsqueda",
    [SPOOR_MEANING_CURRENCY] = "pesos|soles|dólares",
    [SPOOR_MEANING_PERIOD] = "mes|mensual|año|anual|semana",
    [SPOOR_MEANING_BALANCE] = "saldo|menos de|descuento|presupuesto",
    [SPOOR_MEANING_QUESTION] = "quieres|deseas|desea|vas a|se va a",
    [SPOOR_MEANING_INQUIRY] = "quién|cómo|dónde|cuándo|cuánto",
    [SPOOR_MEANING_WARNING] = "estás seguro|está seguro|seguro que|no se puede deshacer|no podrás recuperar|"
        "permanentemente|definitivamente|irreversible|para siempre",
    [SPOOR_MEANING_PROFILE] = "perfil|datos personales|información personal|editar cuenta|editar contacto|"
        "nuevo contacto|apodo",
    [SPOOR_MEANING_MESSAGE] = "mensaje|comentario",
    [SPOOR_MEANING_LOADING] = "cargando|espera|espere|conectando",
    [SPOOR_MEANING_NEW_PASSWORD] = "nueva contraseña|contraseña nueva|contraseña actual|"
        "confirmar contraseña",
    [SPOOR_MEANING_COMMON] = "el|la|los|las|un|una|de|del|al|a|en|con|por|para|sin|y|o|que|qué|se|su|sus|tu|"
        "tus|te|mi|lo|le|es|son|está|están|este|esta|estos|estas|ha|han|hay|ser|será|puede|puedes|debe|todo|"
        "todos|todas|más|ya|ahora|si|pero|como|cuando|favor|nuevo|nueva|elige|elegir|selecciona|seleccionar|"
        "usar|abrir|activar|permitir|cambios|aplicación|datos|archivo|fotos|error|conexión|idioma|ubicación|"
        "necesita|versión|disponible",
}};
/* clang-format on */
