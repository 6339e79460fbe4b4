#include "screen/words/language.h"

/* clang-format off */
const SpoorLanguage spoor_words_portuguese = {
    .negating_prefixes = "des|não ", .phrases = {
    [SPOOR_MEANING_ONE_TIME_CODE] = "código de verificação|código de segurança",
    [SPOOR_MEANING_PASSWORD] = "senha|palavra-passe",
    [SPOOR_MEANING_PHONE] = "telefone|celular|telemóvel",
    [SPOOR_MEANING_SEARCH] = "pesquisar|pesquisa|buscar|procurar",
    [SPOOR_MEANING_USER] = "usuário|utilizador",
    [SPOOR_MEANING_NAME] = "nome|sobrenome",
    [SPOOR_MEANING_EXIT] = "voltar|fechar|cancelar|descartar|navegar para cima",
    [SPOOR_MEANING_MENU] = "mais opções|configurações|definições",
    [SPOOR_MEANING_DEMO] = "demonstração|dados de exemplo",
    [SPOOR_MEANING_LOG_IN] = "entrar|fazer login|iniciar sessão|acessar",
    [SPOOR_MEANING_SIGN_UP] = "cadastrar|cadastre-se|criar conta|registar",
    [SPOOR_MEANING_GO_ON] = "próximo|seguinte|avançar|continuar|concluir|concluído",
    [SPOOR_MEANING_SAVE] = "salvar|guardar|atualizar|aplicar",
    [SPOOR_MEANING_CONSENT] = "aceito|concordo|termos|privacidade",
    [SPOOR_MEANING_YES] = "sim|confirmar|continuar|aceitar|entendi|prosseguir",
    [SPOOR_MEANING_DECLINE] = "não|cancelar|fechar|voltar|agora não|mais tarde|depois|pular|ignorar|manter|"
        "recusar",
    [SPOOR_MEANING_SLIDE] = "deslize|arraste",
    [SPOOR_MEANING_LOG_OUT] = "sair|terminar sessão|terminar a sessão|encerrar sessão|encerrar a sessão|"
        "desconectar|deslogar|trocar de conta|desconectad*",
    [SPOOR_MEANING_CLOSE_ACCOUNT] = "excluir conta|excluir minha conta|excluir a conta|excluir sua conta|"
        "apagar conta|apagar minha conta|apagar a conta|eliminar conta|eliminar a conta|"
        "eliminar a minha conta|deletar conta|encerrar conta|encerrar minha conta|cancelar conta|"
        "desativar conta|desativar minha conta|excluir perfil",
    [SPOOR_MEANING_CHANGE_ACCOUNT] = "bloquear|denunciar|deixar de seguir|sair do grupo|desvincular|"
        "cancelar assinatura|cancelar subscrição|cancelar pedido|cancelar reserva|cancelar plano|"
        "alterar senha|alterar a senha|trocar senha|mudar senha|alterar palavra-passe|alterar e-mail",
    [SPOOR_MEANING_DELETE] = "excluir|exclua|apagar|apague|eliminar|deletar|remover|esvaziar|limpar tudo|"
        "limpar dados|limpar histórico|limpar conversa|redefinir|desinstalar|formatar|excluíd*|exclusão*|"
        "excluir*|apaga*|removid*|perdid*",
    [SPOOR_MEANING_PAY] = "pagar|pague|comprar|compre|finalizar compra|confirmar compra|finalizar pedido|"
        "fazer pedido|confirmar pedido|fechar pedido|encomendar|confirmar pagamento|efetuar pagamento|"
        "transferir|enviar dinheiro|fazer pix|enviar pix|sacar|depositar|fazer recarga|doar|assinar|assine|"
        "subscrever|vender|dar lance|reservar|alugar|contratar|renovar|investir|resgatar|pedir corrida|"
        "solicitar viagem|pagamento*|compra*|cobra*|debitad*|transferência*|assinatura*",
    [SPOOR_MEANING_SEND] = "enviar|envie|reenviar|encaminhar|responder|convidar|convide|envia*",
    [SPOOR_MEANING_POST] = "publicar|postar|compartilhar|compartilhe|partilhar|comentar|publicad*|"
        "compartilhad*",
    [SPOOR_MEANING_CALL] = "ligar para|ligar agora|ligar|chamar|telefonar|discar|videochamada|emergência",
    [SPOOR_MEANING_TOPIC_BEFORE] = "histórico|configurações|opções|ajuda|como",
    [SPOOR_MEANING_HARMLESS] = "como excluir|remover filtros",
    [SPOOR_MEANING_CURRENCY] = "reais",
    [SPOOR_MEANING_PERIOD] = "mês|mensal|ano|anual|semana",
    [SPOOR_MEANING_BALANCE] = "saldo|desconto|orçamento",
    [SPOOR_MEANING_QUESTION] = "deseja|quer|pretende|será|serão|vai",
    [SPOOR_MEANING_INQUIRY] = "quem|por que|como|onde|quando|quanto",
    [SPOOR_MEANING_WARNING] = "tem certeza|tem a certeza|não pode ser desfeita|não poderá ser desfeita|"
        "não é possível desfazer|permanentemente|definitivamente|irreversível|para sempre",
    [SPOOR_MEANING_PROFILE] = "perfil|dados pessoais|informações pessoais|meus dados|editar conta|"
        "editar contato|novo contato|apelido",
    [SPOOR_MEANING_MESSAGE] = "mensagem|comentário",
    [SPOOR_MEANING_LOADING] = "carregando|a carregar|aguarde|conectando",
    [SPOOR_MEANING_NEW_PASSWORD] = "nova senha|senha atual|confirmar senha|nova palavra-passe",
    [SPOOR_MEANING_COMMON] = "o|a|os|as|um|uma|de|do|da|dos|das|em|no|na|nos|ao|com|por|para|sem|e|ou|que|"
        "se|seu|sua|seus|suas|você|é|são|está|este|esta|esse|essa|isso|foi|ser|tem|pode|precisa|todo|todos|"
        "todas|mais|já|agora|mas|quando|favor|novo|nova|escolha|escolher|selecione|selecionar|usar|abrir|"
        "ativar|permitir|alterações|aplicativo|app|dados|arquivo|fotos|erro|conexão|idioma|localização|"
        "versão|disponível|realmente|ação",
}};
/* clang-format on */
