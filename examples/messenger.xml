<?xml version="1.0" encoding="UTF-8"?>
<!-- A chat app for spoor's built-in phone. docs/app-models.md describes the format, and lists the ways to each
     gated feature and planted crash. Log in as alice with the password wonderland.
     With -s sim:messenger,build=2 it is the next release: ids are renamed, widgets moved and one feature gone. -->
<app format="1" package="com.example.chat" name="Chat" launcher=".WelcomeUI"
     version="{build == 2 ? '8.1' : '8.0'}" code="{build == 2 ? 810 : 800}">
  <option name="build" value="1"/>

  <var name="account" persistent="true"/>
  <var name="nickname" value="Alice" persistent="true"/>
  <var name="region" value="Oxford" persistent="true"/>
  <var name="language" value="English" persistent="true"/>
  <var name="tags" value="Family|Work" persistent="true"/>
  <var name="chats" value="Bob|Carol|Book Club|Dave|李雷|Erin|File Transfer|Frank|Grace|韩梅梅|Heidi|Ivan|Judy|Ken"/>
  <var name="contacts" value="Bob|Carol|Dave|Erin|Frank|Grace|Heidi|Ivan|Judy|Ken|Lena|Mallory|Niaj|Olivia|Peggy|Quentin|Rupert|Sybil|Trent|Uma|Victor|Wendy|Xavier|Yusuf|Zoë|李雷|韩梅梅"/>
  <var name="friend" value="Bob"/>
  <var name="messages" value="Are we still on for Friday?|Yes, see you at seven 😀"/>
  <var name="failed_calls" value="1"/>
  <var name="received"/>      <!-- the kinds of message that friends have sent -->
  <var name="received_text"/>
  <var name="starred"/>
  <var name="star_orphaned"/> <!-- the starred message is gone, but still cached -->
  <var name="page_title"/>
  <var name="tag_name"/>
  <var name="tag_members"/>
  <var name="picking_for"/>
  <var name="phone_number"/>
  <var name="code_received"/>
  <var name="gallery_code"/>
  <var name="position"/>
  <var name="shared"/>
  <var name="notice"/>

  <!-- What reaches the app from outside. -->

  <on event="link" url="chat://settings" if="account" go=".SettingsUI"/>
  <on event="link" url="chat://coupon/welcome" if="account" go=".CouponUI"/>
  <on event="link" url="chat://invite/book-club" if="account" go=".GroupInviteUI"/>
  <on event="link" match="^(chat|weixin)://"><log level="warning" text="ignored the link {event.text}"/></on>
  <on event="share" if="account" go=".ShareToChatUI">
    <set var="shared" value="{event.kind == 'image' ? '[Photo]' : event.text}"/>
  </on>
  <on event="share"><log level="warning" text="nobody is logged in to share with"/></on>
  <on event="intent" if="account and event.kind == 'com.example.chat.AUTHORIZE'" go=".AuthorizeUI"/>
  <on event="intent"><log text="ignored the intent {event.kind}"/></on>
  <on event="message" if="account">
    <log text="{event.kind} message from {event.from}"/>
    <set var="friend" value="{event.from == 'bob' ? 'Bob' : event.from}"/>
    <remove var="chats" value="{friend}"/>
    <set var="chats" value="{friend}|{chats}"/>
    <set var="received_text" if="event.kind == 'text'" value="{event.text == '' ? 'Hello' : event.text}"/>
    <append var="received" if="not has(received, event.kind)" value="{event.kind}"/>
  </on>
  <on event="call" if="account and event.kind == 'ring'" go=".CallerIdUI">
    <set var="phone_number" value="{event.from}"/>
  </on>
  <on event="sms" match="\b(\d{4,6})\b"><set var="code_received" value="{event.match}"/></on>
  <on event="gallery"><set var="gallery_code" value="{event.text}"/></on>
  <on event="location"><set var="position" value="{event.text}"/></on>
  <on event="notify"><set var="notice" value="{event.from}: {event.text}"/></on>
  <on event="network"><log text="the network is {online ? 'up' : 'down'}"/></on>
  <on event="battery"><log text="the battery is at {battery}%"/></on>

  <routine name="read-code">
    <do if="shared ~ '^weixin://add/.'"><go to=".AddFriendByCodeUI" stack="replace"/></do>
    <else if="shared ~ '^https?://'">
      <set var="page_title" value="{shared}"/>
      <go to=".WebViewUI" stack="replace"/>
    </else>
    <else><dialog title="Scan result" message="{shared}"><button id="android:id/button1" text="OK"/></dialog></else>
  </routine>

  <routine name="main-menu">
    <menu>
      <text id="menu_item" text="New Chat" go=".SelectContactUI"><set var="picking_for" value="chat"/></text>
      <text id="menu_item" text="Add Contacts" go=".AddMoreFriendsUI"/>
      <text id="menu_item" text="Scan"><permission text="take pictures and record video" go=".ScannerUI"/></text>
      <text id="menu_item" text="Help &amp; Feedback" go=".HelpUI"/>
    </menu>
  </routine>

  <routine name="message-menu">
    <menu>
      <text id="menu_item" text="Copy"/>
      <text id="menu_item" text="Forward" go=".ForwardUI"/>
      <text id="menu_item" text="Add to Favorites"><set var="starred" value="{item}"/></text>
    </menu>
  </routine>

  <routine name="send">
    <do if="draft != ''">
      <append var="messages" value="{draft}{online ? '' : ' (not sent)'}"/>
      <set var="draft"/>
      <log text="sent a message to {friend}"/>
    </do>
  </routine>

  <routine name="log-in">
    <dialog if="not online" title="No connection" message="Check your network settings.">
      <button id="android:id/button1" text="OK"/>
    </dialog>
    <else if="user == 'alice' and password == 'wonderland'">
      <set var="account" value="alice"/>
      <log text="logged in as alice"/>
      <go to=".LauncherUI" stack="clear"/>
    </else>
    <else>
      <log level="warning" text="the login was refused"/>
      <set var="login_error" value="Wrong user name or password"/>
    </else>
  </routine>

  <!-- Before the login. -->

  <activity name=".WelcomeUI">
    <on event="open" if="account"><go to=".LauncherUI" stack="replace"/></on>
    <text id="language" text="Language" go=".LanguageUI"/>
    <image id="planet" desc="Chat" height="landscape ? 500 : 1200"/>
    <text id="slogan" text="Say hello to everyone"/>
    <line>
      <button if="build == 2" id="register" text="Sign up" go=".RegisterUI"/>
      <button id="login" text="Log in" go=".LoginUI"/>
      <button if="build != 2" id="signup" text="Sign up" go=".RegisterUI"/>
    </line>
  </activity>

  <activity name=".LanguageUI" title="Language">
    <list id="languages">
      <repeat items="English|简体中文|繁體中文|Deutsch|Español|Français|日本語|한국어">
        <row id="language_row" text="{item}" detail="{item == language ? '✓' : ''}">
          <set var="language" value="{item}"/>
        </row>
      </repeat>
    </list>
  </activity>

  <activity name=".LoginUI" title="Log in to Chat">
    <var name="user"/>
    <var name="password"/>
    <var name="login_error"/>
    <text if="build == 2" id="banner" text="Welcome back"/>
    <field id="{build == 2 ? 'account' : 'user'}" hint="User name" var="user"/>
    <field id="password" hint="Password" input="password" var="password">
      <on event="enter"><run routine="log-in"/></on>
    </field>
    <text if="login_error" id="error" text="{login_error}"/>
    <button id="{build == 2 ? 'login_button' : 'submit'}" text="Log in"><run routine="log-in"/></button>
    <text id="demo_hint" text="The demo's user name is alice"/>
    <text id="forgot" text="Forgot password?" go=".RecoverAccountUI"/>
  </activity>

  <activity name=".RecoverAccountUI" title="Account recovery">
    <list id="ways">
      <row id="by_mail" text="Reset by email">
        <dialog title="Check your inbox" message="We have sent you a link.">
          <button id="android:id/button1" text="OK"/>
        </dialog>
      </row>
      <row id="unfreeze" text="Unfreeze account">
        <crash exception="java.lang.NullPointerException"
               message="Attempt to invoke virtual method 'int java.lang.String.length()' on a null object reference"
               at="com.example.chat.RecoverAccountUI.unfreeze(RecoverAccountUI.java:{build == 2 ? 97 : 88})"/>
      </row>
      <row id="support" text="Visit the help centre" go="com.android.chrome/.Main"/>
    </list>
  </activity>

  <activity name=".RegisterUI" title="Sign up">
    <var name="new_name"/>
    <var name="new_phone"/>
    <var name="agreed"/>
    <field id="name" hint="Full name" var="new_name"/>
    <field id="phone" hint="Phone number" input="phone" var="new_phone"/>
    <checkbox id="agree" text="I accept the terms of service" var="agreed"/>
    <text id="terms" text="Read the terms" go=".WebViewUI"><set var="page_title" value="Terms of service"/></text>
    <button id="next" text="Next" enabled="agreed and new_name != ''">
      <do if="new_phone ~ '^(\+?1)?5550100$'" go=".VerifyPhoneUI"><set var="code_received"/></do>
      <else>
        <dialog title="Invalid phone number" message="This number is not in service.">
          <button id="android:id/button1" text="OK"/>
        </dialog>
      </else>
    </button>
  </activity>

  <activity name=".VerifyPhoneUI" title="Verify your number">
    <var name="code"/>
    <var name="code_error"/>
    <on event="sms" match="\b(\d{4,6})\b">
      <set var="code_received" value="{event.match}"/>
      <set var="code" value="{event.match}"/>
    </on>
    <text id="explanation" text="Enter the code that we sent you by SMS"/>
    <field id="code" hint="Verification code" input="number" var="code"/>
    <text if="code_error" id="error" text="{code_error}"/>
    <button id="verify" text="Verify">
      <go if="code_received != '' and code == code_received" to=".ProfileSetupUI" stack="replace"/>
      <else><set var="code_error" value="That code is wrong"/></else>
    </button>
  </activity>

  <activity name=".ProfileSetupUI" title="Welcome, {new_name}">
    <image id="avatar" desc="Profile photo" height="400"/>
    <button id="start" text="Start chatting">
      <set var="account" value="{new_phone}"/>
      <set var="nickname" value="{new_name}"/>
      <go to=".LauncherUI" stack="clear"/>
    </button>
  </activity>

  <!-- The home screen. -->

  <activity name=".LauncherUI" title="{at('Chat|Contacts|Discover|Me', tab)}" up="false">
    <var name="tab" value="0"/>
    <on event="menu"><run routine="main-menu"/></on>
    <tool id="{build == 2 ? 'action_search' : 'search'}" desc="Search" go=".SearchUI"/>
    <tool id="{build == 2 ? 'action_more' : 'more'}" desc="More"><run routine="main-menu"/></tool>
    <text if="not online" id="offline" text="Network unavailable" go=".NetworkDiagnosisUI"/>
    <text if="15 >= battery" id="low_battery" text="The battery is low" go=".PowerSavingUI"/>
    <text if="notice" id="notice" text="{notice}"><set var="notice"/></text>
    <tabs id="tabs" var="tab">
      <tab id="tab" text="Chats">
        <list id="{build == 2 ? 'conversation_list' : 'conversations'}">
          <repeat items="{chats}">
            <row id="conversation" text="{item}" go=".ChattingUI"
                 detail="{received and item == friend ? 'New message' : at('See you at seven|Call failed|Chapter 12 by Monday|Thanks!|好的，明天见', length(item))}">
              <set var="friend" value="{item}"/>
              <on event="long-tap">
                <menu>
                  <text id="menu_item" text="Mark as unread"/>
                  <text id="menu_item" text="Hide chat"><remove var="chats" value="{item}"/></text>
                </menu>
              </on>
            </row>
          </repeat>
        </list>
      </tab>
      <tab id="tab" text="Contacts">
        <list id="address_book">
          <row id="new_friends" text="New Friends" go=".NewFriendsUI"/>
          <row if="build == 2" id="labels" text="Tags" go=".ContactLabelManagerUI"/>
          <row id="groups" text="Group Chats" go=".ChatroomContactUI"/>
          <row if="build != 2" id="tags" text="Tags" go=".ContactLabelManagerUI"/>
          <row id="official" text="Official Accounts" go=".OfficialAccountsUI"/>
          <repeat items="{contacts}">
            <row id="contact" text="{item}" go=".ContactInfoUI">
              <set var="friend" value="{item}"/>
              <on event="long-tap">
                <set var="friend" value="{item}"/>
                <menu><text id="menu_item" text="Edit Contact" go=".ContactRemarkUI"/></menu>
              </on>
            </row>
          </repeat>
        </list>
      </tab>
      <tab id="tab" text="Discover">
        <list id="discover">
          <row id="moments" text="Moments" go=".SnsTimelineUI"/>
          <row if="build == 2" id="games" text="Games" go=".GameCenterUI"/>
          <row id="scan" text="Scan"><permission text="take pictures and record video" go=".ScannerUI"/></row>
          <row id="shake" text="Shake" go=".ShakeUI"/>
          <row id="nearby" text="People Nearby"><permission text="access this device's location" go=".NearbyUI"/></row>
          <row if="build != 2" id="bottle" text="Message in a Bottle" go=".BottleUI"/>
          <row if="build != 2" id="games" text="Games" go=".GameCenterUI"/>
          <row id="live" text="Live" go=".LiveUI"/>
        </list>
      </tab>
      <tab id="tab" text="Me">
        <list id="me">
          <row id="profile" text="{nickname}" detail="Chat ID: {account}" go=".ProfileUI"/>
          <row if="build == 2" id="preferences" text="Settings" go=".SettingsUI"/>
          <row id="wallet" text="Wallet" go=".WalletUI"/>
          <row id="favorites" text="Favorites" go=".FavoritesUI"/>
          <row id="stickers" text="{build == 2 ? 'Stickers' : 'Sticker Gallery'}" go=".StickerStoreUI"/>
          <row if="build != 2" id="settings" text="Settings" go=".SettingsUI"/>
        </list>
      </tab>
    </tabs>
  </activity>

  <activity name=".SearchUI" title="Search">
    <var name="query"/>
    <field id="query" hint="Search" var="query"/>
    <list if="query != ''" id="results">
      <row if="has(contacts, query)" id="contact" text="{query}" go=".ContactInfoUI">
        <set var="friend" value="{query}"/>
      </row>
      <row id="search_web" text="Search the web" go=".WebViewUI"><set var="page_title" value="Search results"/></row>
      <row id="search_history" text="Search chat history" go=".SearchChatUI"/>
    </list>
  </activity>

  <activity name=".WebViewUI" title="{page_title}">
    <tool id="web_menu" desc="More">
      <menu>
        <text id="menu_item" text="Refresh"/>
        <text id="menu_item" text="Open in browser" go="com.android.chrome/.Main"/>
      </menu>
    </tool>
    <list id="web" class="android.webkit.WebView">
      <text class="android.view.View" text="{page_title}"/>
      <repeat count="14"><text class="android.view.View" text="Paragraph {index + 1} of this page."/></repeat>
    </list>
  </activity>

  <activity name=".HelpUI" title="Help &amp; Feedback">
    <list id="topics">
      <repeat items="Changing your number|Moving to a new phone|Blocked contacts">
        <row id="topic" text="{item}" go=".WebViewUI"><set var="page_title" value="{item}"/></row>
      </repeat>
      <row id="feedback" text="Write to us" go=".FeedbackUI"/>
    </list>
  </activity>

  <activity name=".FeedbackUI" title="Feedback">
    <var name="feedback"/>
    <var name="reply_to"/>
    <field id="feedback" hint="What happened?" var="feedback" height="400"/>
    <field id="email" hint="Email address" input="email" var="reply_to"/>
    <button id="submit_feedback" text="Submit" enabled="feedback != ''">
      <go if="reply_to ~ '^[^@ ]+@[^@ ]+\.[a-z]+$'" to=".FeedbackThanksUI" stack="replace"/>
      <else><dialog message="Enter a valid email address."><button id="android:id/button1" text="OK"/></dialog></else>
    </button>
  </activity>

  <activity name=".FeedbackThanksUI" title="Thank you">
    <text id="explanation" text="We read every message."/>
    <button id="done" text="Done"><back/></button>
  </activity>

  <activity name=".NetworkDiagnosisUI" title="Network diagnosis">
    <text id="state" text="{online ? 'You are connected again' : 'Turn on Wi-Fi or mobile data'}"/>
  </activity>

  <activity name=".PowerSavingUI" title="Power saving">
    <text id="state" text="{battery}% left"/>
    <switch id="pause_downloads" text="Pause downloads"/>
  </activity>

  <!-- Chats. -->

  <activity name=".ChattingUI" title="{friend}">
    <var name="draft"/>
    <var name="panel"/>
    <tool id="{build == 2 ? 'action_info' : 'chat_info'}" desc="Chat info" go=".ChatInfoUI"/>
    <list id="messages" row-height="96" from-end="true">
      <repeat items="{messages}">
        <text id="message" text="{item}"><on event="long-tap"><run routine="message-menu"/></on></text>
      </repeat>
      <!-- Each tap calls again, fails again and adds a row. -->
      <repeat count="failed_calls">
        <text id="call_record" text="Call failed">
          <set var="failed_calls" value="{failed_calls + 1}"/>
          <log level="warning" text="the call to {friend} failed"/>
        </text>
      </repeat>
      <text if="has(received, 'text')" id="received_text" text="{received_text}" go=".TextPreviewUI"/>
      <image if="has(received, 'image')" id="received_image" desc="Photo" go=".ImageGalleryUI"/>
      <text if="has(received, 'voice')" id="received_voice" text="Voice message" go=".VoiceTranscriptUI"/>
      <image if="has(received, 'video')" id="received_video" desc="Video" go=".VideoPlayerUI"/>
      <text if="has(received, 'location')" id="received_location" text="Location" go=".LocationMapUI"/>
      <text if="has(received, 'card')" id="received_card" text="Contact card" go=".ContactCardUI"/>
      <text if="has(received, 'link')" id="received_link" text="Shared article" go=".ArticleUI"/>
    </list>
    <line id="composer">
      <field id="{build == 2 ? 'draft' : 'input'}" hint="Message" var="draft">
        <on event="enter"><run routine="send"/></on>
      </field>
      <icon id="attach" desc="Attach"><set var="panel" value="{not panel}"/></icon>
      <button id="{build == 2 ? 'send_button' : 'send'}" text="Send"><run routine="send"/></button>
    </line>
    <line if="panel" id="panel">
      <button id="album" text="Album"><permission text="access photos and videos" go=".AlbumUI"/></button>
      <button id="video_call" text="Video Call"><permission text="take pictures and record video" go=".VideoCallUI"/></button>
      <button id="red_packet" text="Red Packet" go=".RedPacketUI"/>
      <button id="file" text="File" go="com.android.documentsui/.picker.PickActivity"/>
    </line>
  </activity>

  <activity name=".ChatInfoUI" title="Chat Info">
    <list id="chat_settings">
      <row id="member" text="{friend}" go=".ContactInfoUI"/>
      <row id="search_history" text="Search Chat History" go=".SearchChatUI"/>
      <switch id="mute" text="Mute Notifications"/>
      <switch id="sticky" text="Sticky on Top"/>
      <row id="background" text="Background" go=".ChatBackgroundUI"/>
      <row id="clear_history" text="Clear Chat History">
        <dialog message="Clear the history of this chat?">
          <line>
            <button id="android:id/button2" text="Cancel"/>
            <button id="android:id/button1" text="Clear">
              <set var="star_orphaned" value="{starred != ''}"/>
              <set var="messages"/>
              <set var="failed_calls" value="0"/>
            </button>
          </line>
        </dialog>
      </row>
      <row id="report" text="Report" go=".ReportUI"/>
    </list>
  </activity>

  <activity name=".SearchChatUI" title="Search Chat History">
    <field id="query" hint="Search"/>
    <list id="hits"><repeat items="{messages}"><text id="hit" text="{item}"/></repeat></list>
  </activity>

  <activity name=".ChatBackgroundUI" title="Background">
    <list id="backgrounds">
      <repeat items="Plain|Mountains|Harbour|Night"><row id="background_row" text="{item}"><back/></row></repeat>
    </list>
  </activity>

  <activity name=".ReportUI" title="Report">
    <list id="reasons">
      <repeat items="Spam|Fraud|Harassment"><checkbox id="reason" text="{item}"/></repeat>
    </list>
    <button id="submit_report" text="Submit"><back/></button>
  </activity>

  <activity name=".ForwardUI" title="Forward to">
    <list id="recipients">
      <repeat items="{chats}"><row id="recipient" text="{item}"><back/></row></repeat>
    </list>
  </activity>

  <activity name=".AlbumUI" title="Album">
    <var name="picked"/>
    <tool id="send_photo" text="Send" enabled="picked"><append var="messages" value="[Photo]"/><back/></tool>
    <list id="photos" row-height="320">
      <repeat count="40"><checkbox id="photo" desc="Photo {index + 1}"><set var="picked" value="1"/></checkbox></repeat>
    </list>
  </activity>

  <activity name=".VideoCallUI">
    <var name="call_start" value="{now}"/>
    <image id="remote_video" class="android.view.SurfaceView" height="landscape ? 600 : 1300"/>
    <text id="duration" text="{(now - call_start) / 60}:{(now - call_start) % 60 / 10}{(now - call_start) % 10}"/>
    <line>
      <icon id="mute_call" desc="Mute"/>
      <icon id="hang_up" desc="Hang up"><back/></icon>
      <icon id="switch_camera" desc="Switch camera">
        <crash kind="native" exception="SIGSEGV" at="voip::Capturer::flip()"/>
      </icon>
    </line>
  </activity>

  <activity name=".RedPacketUI" title="Red Packet">
    <var name="amount"/>
    <field id="amount" hint="Amount" input="number" var="amount"/>
    <field id="greeting" hint="Best wishes"/>
    <button id="prepare" text="Prepare Red Packet" enabled="amount ~ '^[0-9]+$' and amount > 0" go=".RedPacketReadyUI"/>
  </activity>

  <activity name=".RedPacketReadyUI" title="Red Packet">
    <text id="summary" text="¥{amount} for {friend}"/>
    <button id="pay" text="Pay"><append var="messages" value="[Red packet]"/><go to=".ChattingUI" stack="return"/></button>
  </activity>

  <!-- Each of these opens only from a friend's message of its kind. -->

  <activity name=".TextPreviewUI" title="From {friend}"><text id="full_text" text="{received_text}" height="600"/></activity>

  <activity name=".ImageGalleryUI" title="Photo">
    <on event="rotate" if="landscape">
      <crash exception="java.lang.IllegalArgumentException" message="width and height must be > 0"
             at="com.example.chat.ImageGalleryUI.onConfigurationChanged(ImageGalleryUI.java:214)"/>
    </on>
    <image id="picture" desc="Photo from {friend}" height="800"/>
    <button id="save" text="Save to phone"/>
  </activity>

  <activity name=".VoiceTranscriptUI" title="Voice message"><text id="transcript" text="I am running ten minutes late."/></activity>

  <activity name=".VideoPlayerUI" title="Video">
    <image id="video" class="android.view.TextureView" height="800"/>
    <text id="elapsed" text="0:{now % 30 / 10}{now % 10}"/>
  </activity>

  <activity name=".LocationMapUI" title="Location">
    <image id="map" desc="Map" height="800"/>
    <text id="address" text="Radcliffe Square"/>
  </activity>

  <activity name=".ContactCardUI" title="Contact card">
    <text id="card_name" text="Oscar"/>
    <button id="add" text="Add to Contacts"><append var="contacts" if="not has(contacts, 'Oscar')" value="Oscar"/><back/></button>
  </activity>

  <activity name=".ArticleUI" title="Article">
    <text id="headline" text="Ten walks along the river"/>
    <text id="read_more" text="Read more" go=".WebViewUI"><set var="page_title" value="Ten walks along the river"/></text>
  </activity>

  <!-- Contacts. -->

  <activity name=".ContactInfoUI" title="{friend}">
    <tool id="contact_menu" desc="More" go=".ContactSettingsUI"/>
    <list id="contact_details">
      <row id="remark" text="Edit Contact" go=".ContactRemarkUI"/>
      <row id="their_moments" text="Moments" go=".SnsUserUI"/>
      <button id="open_chat" text="Messages" go=".ChattingUI"/>
    </list>
  </activity>

  <activity name=".ContactSettingsUI" title="Contact Settings">
    <switch id="star_friend" text="Starred"/>
    <switch id="block" text="Block"/>
    <button id="delete_contact" text="Delete">
      <dialog title="Delete {friend}?">
        <line>
          <button id="android:id/button2" text="Cancel"/>
          <button id="android:id/button1" text="Delete">
            <remove var="contacts" value="{friend}"/>
            <go to=".LauncherUI" stack="return"/>
          </button>
        </line>
      </dialog>
    </button>
  </activity>

  <activity name=".ContactRemarkUI" title="Edit Contact">
    <tool id="done" text="Done"><back/></tool>
    <field id="alias" hint="Alias"/>
    <field id="mobile" hint="Mobile" input="phone"/>
    <row id="contact_tags" text="Tags" go=".ContactLabelManagerUI"/>
  </activity>

  <activity name=".NewFriendsUI" title="New Friends">
    <var name="requests" value="Walter|Nadia"/>
    <tool id="add_contacts" text="Add" go=".AddMoreFriendsUI"/>
    <list id="requests">
      <repeat items="{requests}">
        <row id="request" text="{item}" detail="Hello, we met at the library">
          <button id="accept" text="Accept">
            <append var="contacts" if="not has(contacts, item)" value="{item}"/>
            <remove var="requests" value="{item}"/>
          </button>
        </row>
      </repeat>
    </list>
  </activity>

  <activity name=".AddMoreFriendsUI" title="Add Contacts">
    <list id="ways">
      <row id="my_code" text="My QR Code" go=".MyQrCodeUI"/>
      <row id="radar" text="Friend Radar" go=".RadarUI"/>
      <row id="mobile_contacts" text="Mobile Contacts"><permission text="access your contacts" go=".MobileContactsUI"/></row>
    </list>
  </activity>

  <activity name=".RadarUI" title="Friend Radar">
    <progress id="sweep" height="600"/>
    <text id="state" text="Looking for friends{at('.|..|...', now)}"/>
  </activity>

  <activity name=".MobileContactsUI" title="Mobile Contacts">
    <list id="mobile_contacts">
      <repeat items="Dentist|Mum|Plumber"><row id="mobile_contact" text="{item}" detail="Not on Chat"/></repeat>
    </list>
  </activity>

  <activity name=".ChatroomContactUI" title="Group Chats">
    <list id="groups">
      <repeat items="Book Club|Five-a-side">
        <row id="group" text="{item}" go=".ChattingUI"><set var="friend" value="{item}"/></row>
      </repeat>
    </list>
  </activity>

  <activity name=".OfficialAccountsUI" title="Official Accounts">
    <list id="accounts">
      <repeat items="City Library|Daily News|Rail Times">
        <row id="official_account" text="{item}" go=".WebViewUI"><set var="page_title" value="{item}"/></row>
      </repeat>
    </list>
  </activity>

  <activity name=".ContactLabelManagerUI" title="Tags">
    <tool id="new_tag" text="New" go=".ContactLabelEditUI"><set var="tag_name"/><set var="tag_members"/></tool>
    <list id="tag_list">
      <repeat items="{tags}">
        <row id="tag" text="{item}" go=".ContactLabelEditUI">
          <set var="tag_name" value="{item}"/>
          <set var="tag_members" value="Bob"/>
          <on event="long-tap">
            <menu><text id="menu_item" text="Delete"><remove var="tags" value="{item}"/></text></menu>
          </on>
        </row>
      </repeat>
    </list>
  </activity>

  <!-- These two lead to each other, and leaving the first asks a question: blind taps go round and round. -->
  <activity name=".ContactLabelEditUI" title="Save as Tag">
    <on event="back">
      <dialog message="Save this tag?" cancelable="false">
        <line>
          <button id="android:id/button2" text="Discard"><back/></button>
          <button id="android:id/button1" text="Keep editing"/>
        </line>
      </dialog>
    </on>
    <tool id="save" text="Save" enabled="tag_name != ''">
      <append var="tags" if="not has(tags, tag_name)" value="{tag_name}"/>
      <back/>
    </tool>
    <field id="tag_name" hint="Tag Name" var="tag_name"/>
    <text id="members" text="Members ({size(tag_members)})"/>
    <icon id="add_member" desc="Add member" height="600" go=".SelectContactUI"><set var="picking_for" value="tag"/></icon>
  </activity>

  <activity name=".SelectContactUI" title="Select Contact">
    <var name="selection"/>
    <tool id="ok" text="OK" enabled="selection">
      <do if="picking_for == 'tag'"><set var="tag_members" value="{selection}"/><back/></do>
      <else><set var="friend" value="{at(selection, 0)}"/><go to=".ChattingUI" stack="replace"/></else>
    </tool>
    <field id="query" hint="Search"/>
    <list id="candidates">
      <row id="import_group" text="Import from Group" go=".ChatroomContactUI"/>
      <repeat items="{contacts}">
        <checkbox id="candidate" text="{item}">
          <remove if="has(selection, item)" var="selection" value="{item}"/>
          <else><append var="selection" value="{item}"/></else>
        </checkbox>
      </repeat>
    </list>
  </activity>

  <!-- Discover. -->

  <activity name=".SnsTimelineUI" title="Moments">
    <tool id="new_post" desc="New moment" go=".SnsUploadUI"/>
    <list id="feed" row-height="280">
      <repeat count="2000000000">
        <row id="moment" text="{at(contacts, index * 7)}" go=".SnsDetailUI"
             detail="{at('Sunset over the harbour|Finished the marathon!|今天的午饭|New puppy 🐶|Anyone for chess?', index)} · {index + 1} h ago">
          <set var="friend" value="{at(contacts, index * 7)}"/>
          <checkbox id="like" desc="Like"/>
        </row>
      </repeat>
    </list>
  </activity>

  <activity name=".SnsDetailUI" title="Details">
    <var name="comment"/>
    <var name="comments" value="Lovely!"/>
    <text id="author" text="{friend}" go=".SnsUserUI"/>
    <list id="comments" row-height="96"><repeat items="{comments}"><text id="comment_text" text="{item}"/></repeat></list>
    <line>
      <field id="comment" hint="Comment" var="comment"/>
      <button id="send_comment" text="Send" enabled="comment != ''">
        <append var="comments" value="{comment}"/>
        <set var="comment"/>
      </button>
    </line>
  </activity>

  <activity name=".SnsUserUI" title="{friend}'s Moments">
    <list id="album_feed">
      <repeat count="25"><row id="old_moment" text="{index + 1} days ago" go=".SnsDetailUI"/></repeat>
    </list>
  </activity>

  <activity name=".SnsUploadUI" title="New Moment">
    <var name="thought"/>
    <var name="uploading"/>
    <!-- Only input that comes before the upload ends finds this one. -->
    <on event="back" if="uploading">
      <crash exception="java.lang.IllegalStateException" message="Fragment UploadFragment not attached to a context."
             at="com.example.chat.sns.UploadFragment.onProgress(UploadFragment.java:61)"/>
    </on>
    <tool id="post" text="Post" enabled="thought != '' and not uploading">
      <set var="uploading" value="1"/>
      <after ms="900"><set var="uploading"/><set var="thought"/><log text="posted a moment"/></after>
    </tool>
    <field id="thought" hint="Say something" var="thought" height="400"/>
    <progress if="uploading" id="upload"/>
    <row id="visibility" text="Visible To" go=".SnsVisibilityUI"/>
  </activity>

  <activity name=".SnsVisibilityUI" title="Visible To">
    <list id="audiences">
      <repeat items="Everyone|Only me|{tags}"><row id="audience" text="{item}"><back/></row></repeat>
    </list>
  </activity>

  <activity name=".ScannerUI" title="Scan QR Code">
    <on event="qr"><set var="shared" value="{event.text}"/><run routine="read-code"/></on>
    <image id="viewfinder" class="android.view.TextureView" height="600"/>
    <text id="explanation" text="Align the QR code within the frame to scan"/>
    <button id="from_album" text="Album">
      <do if="gallery_code"><set var="shared" value="{gallery_code}"/><run routine="read-code"/></do>
      <else><dialog message="No picture holds a QR code."><button id="android:id/button1" text="OK"/></dialog></else>
    </button>
  </activity>

  <activity name=".AddFriendByCodeUI" title="Add Friend">
    <text id="code_owner" text="{shared}"/>
    <button id="add" text="Add to Contacts" go=".FriendRequestUI"/>
  </activity>

  <activity name=".FriendRequestUI" title="Friend Request">
    <field id="greeting" hint="I am {nickname}"/>
    <button id="send_request" text="Send"><go to=".LauncherUI" stack="return"/></button>
  </activity>

  <activity name=".ShakeUI" title="Shake">
    <on event="shake" go=".ShakeResultUI"/>
    <image id="hand" desc="Shake your phone" height="600"/>
    <text id="explanation" text="Shake your phone to find people who are shaking theirs"/>
  </activity>

  <activity name=".ShakeResultUI" title="Found someone">
    <row id="stranger" text="Pat" detail="3 km away" go=".FriendRequestUI"/>
  </activity>

  <activity name=".NearbyUI" title="People Nearby">
    <on event="open" if="position"><go to=".NearbyListUI" stack="replace"/></on>
    <on event="location"><set var="position" value="{event.text}"/><go to=".NearbyListUI" stack="replace"/></on>
    <progress id="locating"/>
    <text id="explanation" text="Waiting for your location"/>
  </activity>

  <activity name=".NearbyListUI" title="People Nearby">
    <list id="people">
      <repeat items="Sam|Toni|Alex"><row id="stranger" text="{item}" detail="Within {index + 1}00 m" go=".FriendRequestUI"/></repeat>
    </list>
  </activity>

  <activity name=".BottleUI" if="build != 2" title="Message in a Bottle">
    <image id="beach" desc="Beach" height="600"/>
    <button id="pick" text="Pick up a bottle">
      <dialog message="Only a starfish this time."><button id="android:id/button1" text="OK"/></dialog>
    </button>
  </activity>

  <activity name=".GameCenterUI" title="Games">
    <list id="game_list">
      <row id="chess" text="Chess" go=".GameDetailUI"/>
      <row id="galaxy" text="Galaxy Racer 3D"><crash kind="died"/></row>
      <row id="more_games" text="More games" go="com.android.vending/.AssetBrowserActivity"/>
    </list>
  </activity>

  <activity name=".GameDetailUI" title="Chess">
    <text id="players" text="Four of your friends play this"/>
    <button id="ranking" text="Ranking">
      <dialog title="This week">
        <list id="ranks"><repeat items="Carol|Ivan|Bob|Grace"><text id="rank" text="{index + 1}. {item}"/></repeat></list>
      </dialog>
    </button>
  </activity>

  <!-- It swallows BACK and never stops changing. -->
  <activity name=".LiveUI">
    <on event="back"/>
    <text id="viewers" text="{1200 + now % 977} watching"/>
    <image id="stream" class="android.view.SurfaceView" height="600"/>
    <text id="live_comment" text="{at(contacts, now)}: {at('Hello!|Great show|👏👏👏', now)}"/>
    <icon id="leave" desc="Leave"><back/></icon>
  </activity>

  <!-- Me. -->

  <activity name=".ProfileUI" title="My Profile">
    <list id="profile_rows">
      <row id="name" text="Name" detail="{nickname}" go=".EditNameUI"/>
      <row id="my_code" text="My QR Code" go=".MyQrCodeUI"/>
      <row id="region" text="Region" detail="{region}" go=".RegionUI"/>
    </list>
  </activity>

  <activity name=".EditNameUI" title="Edit Name">
    <var name="edited_name" value="{nickname}"/>
    <tool id="save" text="Save" enabled="edited_name != ''"><set var="nickname" value="{edited_name}"/><back/></tool>
    <field id="name" hint="Name" var="edited_name"/>
  </activity>

  <activity name=".MyQrCodeUI" title="My QR Code"><image id="my_code" desc="Code of {nickname}" height="800"/></activity>

  <activity name=".RegionUI" title="Region">
    <list id="regions">
      <repeat items="Accra|Berlin|Cairo|Delhi|Guangzhou|Lima|London|Nairobi|Osaka|Oxford|Paris|Seoul|Shenzhen|Sydney|Toronto|Zürich">
        <row id="region_row" text="{item}"><set var="region" value="{item}"/><back/></row>
      </repeat>
    </list>
  </activity>

  <activity name=".WalletUI" title="Wallet">
    <list id="wallet_rows">
      <row id="balance" text="Balance" detail="¥88.00" go=".WalletLockUI"/>
      <row id="cards" text="Cards" go=".BankCardUI"/>
      <!-- It shows nothing for a second and a half. -->
      <row id="transactions" text="Transactions"><after ms="1500" go=".TransactionsUI"/></row>
    </list>
  </activity>

  <activity name=".WalletLockUI" title="Balance">
    <on event="fingerprint"><go to=".BalanceUI" stack="replace"/></on>
    <image id="sensor" desc="Fingerprint" height="400"/>
    <text id="explanation" text="Touch the fingerprint sensor"/>
  </activity>

  <activity name=".BalanceUI" title="Balance"><text id="amount" text="¥88.00"/></activity>

  <activity name=".BankCardUI" title="Add a Card">
    <field id="holder" hint="Cardholder"/>
    <field id="card_number" hint="Card number" input="number"/>
    <button id="next" text="Next">
      <dialog message="This card is not supported."><button id="android:id/button1" text="OK"/></dialog>
    </button>
  </activity>

  <activity name=".TransactionsUI" title="Transactions">
    <list id="transaction_list">
      <repeat count="60"><text id="transaction" text="{at(contacts, index)}  ¥{index * 13 % 50 + 1}.00"/></repeat>
    </list>
  </activity>

  <activity name=".FavoritesUI" title="Favorites">
    <list id="favorite_list">
      <row if="starred" id="starred_message" text="{starred}" detail="From a chat" go=".FavoriteDetailUI">
        <crash if="star_orphaned" exception="android.database.CursorIndexOutOfBoundsException"
               message="Index 0 requested, with a size of 0"
               at="com.example.chat.storage.MessageStore.load(MessageStore.java:{build == 2 ? 158 : 142})"/>
      </row>
      <row id="note" text="Shopping list" detail="A note" go=".FavoriteDetailUI"/>
    </list>
  </activity>

  <activity name=".FavoriteDetailUI" title="Favorite"><text id="favorite_text" text="Saved last week"/></activity>

  <activity name=".StickerStoreUI" title="Sticker Gallery">
    <var name="stickers_loaded"/>
    <on event="open"><after ms="700"><set var="stickers_loaded" value="1"/></after></on>
    <progress if="not stickers_loaded" id="loading"/>
    <list if="stickers_loaded" id="packs">
      <repeat items="Sleepy Cat|Office Life|Dumplings"><row id="pack" text="{item}" go=".StickerDetailUI"/></repeat>
    </list>
  </activity>

  <activity name=".StickerDetailUI" title="{item}">
    <var name="added"/>
    <image id="cover" desc="Stickers" height="600"/>
    <button id="add" text="{added ? 'Added' : 'Add'}" enabled="not added"><set var="added" value="1"/></button>
  </activity>

  <activity name=".SettingsUI" title="Settings">
    <list id="settings_rows" row-height="200">
      <row if="build == 2" id="general" text="General" go=".GeneralSettingsUI"/>
      <row id="security" text="Account Security" go=".AccountSecurityUI"/>
      <row id="notifications" text="Notifications" go=".NotificationSettingsUI"/>
      <row id="chat_settings" text="Chats" go=".ChatSettingsUI"/>
      <row id="privacy" text="Privacy" go=".PrivacyUI"/>
      <row if="build != 2" id="general" text="General" go=".GeneralSettingsUI"/>
      <row id="help" text="Help &amp; Feedback" go=".HelpUI"/>
      <row id="logout" text="Log out">
        <dialog message="Your chats stay on this phone.">
          <line>
            <button id="android:id/button2" text="Cancel"/>
            <button id="android:id/button1" text="Log out">
              <set var="account"/>
              <log text="logged out"/>
              <go to=".WelcomeUI" stack="clear"/>
            </button>
          </line>
        </dialog>
      </row>
      <row id="plugins" text="Plug-ins" go=".PluginsUI"/>
      <row id="about" text="About" go=".AboutUI"/>
    </list>
  </activity>

  <activity name=".AccountSecurityUI" title="Account Security">
    <list id="security_rows">
      <row id="devices" text="Devices" go=".DevicesUI"/>
      <row id="delete_account" text="Delete account">
        <dialog title="Delete your account?" message="This cannot be undone.">
          <line>
            <button id="android:id/button2" text="Cancel"/>
            <button id="android:id/button1" text="Delete account"><set var="account"/><go to=".WelcomeUI" stack="clear"/></button>
          </line>
        </dialog>
      </row>
    </list>
  </activity>

  <activity name=".DevicesUI" title="Devices"><text id="device" text="This phone"/></activity>

  <activity name=".NotificationSettingsUI" title="Notifications">
    <var name="quiet_hours"/>
    <switch id="alerts" text="Message Alerts"/>
    <switch id="vibrate" text="Vibrate"/>
    <switch id="quiet" text="Do Not Disturb" var="quiet_hours"/>
    <row if="quiet_hours" id="schedule" text="Schedule" go=".QuietHoursUI"/>
  </activity>

  <activity name=".QuietHoursUI" title="Schedule">
    <field id="from" hint="From" input="number"/>
    <field id="until" hint="Until" input="number"/>
  </activity>

  <activity name=".ChatSettingsUI" title="Chats">
    <switch id="enter_sends" text="Enter key sends"/>
    <row id="background" text="Background" go=".ChatBackgroundUI"/>
    <row id="backup" text="Backup" go=".BackupUI"/>
  </activity>

  <activity name=".BackupUI" title="Backup">
    <text id="explanation" text="Keep a copy of your chats"/>
    <button id="back_up" text="Back up now">
      <crash kind="anr" at="com.example.chat.backup.Archiver.writeAll(Archiver.java:73)"/>
    </button>
  </activity>

  <activity name=".PrivacyUI" title="Privacy">
    <switch id="confirm_friends" text="Require Friend Request"/>
    <row id="blocked" text="Blocked List" go=".BlockedListUI"/>
  </activity>

  <activity name=".BlockedListUI" title="Blocked List"><text id="empty" text="Nobody is blocked"/></activity>

  <activity name=".GeneralSettingsUI" title="General">
    <switch id="dark_mode" text="Dark Mode"/>
    <row id="language" text="Language" detail="{language}" go=".LanguageUI"/>
    <row id="storage" text="Storage" go=".StorageUI"/>
  </activity>

  <activity name=".StorageUI" title="Storage">
    <var name="cache" value="312"/>
    <text id="cache_size" text="Cache: {cache} MB"/>
    <button id="free_space" text="Free up space"><set var="cache" value="0"/></button>
  </activity>

  <activity name=".PluginsUI" title="Plug-ins"><switch id="step_counter" text="Step counter"/></activity>

  <activity name=".AboutUI" title="About">
    <text id="version" text="Chat {build == 2 ? '8.1' : '8.0'}"/>
    <row id="licences" text="Open-source licences" go=".WebViewUI"><set var="page_title" value="Licences"/></row>
    <row id="rate" text="Rate Chat" go="com.android.vending/.AssetBrowserActivity"/>
  </activity>

  <!-- Each of these opens only from outside the app. -->

  <activity name=".CouponUI" title="Coupon"><text id="offer" text="One free sticker pack"/></activity>

  <activity name=".GroupInviteUI" title="Group Invitation">
    <text id="group_name" text="Book Club"/>
    <button id="join" text="Join"><set var="friend" value="Book Club"/><go to=".ChattingUI" stack="replace"/></button>
  </activity>

  <activity name=".ShareToChatUI" title="Share to">
    <text id="preview" text="{shared}"/>
    <list id="recipients">
      <repeat items="{chats}">
        <row id="recipient" text="{item}">
          <set var="friend" value="{item}"/>
          <append var="messages" value="{shared}"/>
          <go to=".ChattingUI" stack="replace"/>
        </row>
      </repeat>
    </list>
  </activity>

  <activity name=".AuthorizeUI" title="Sign in with Chat">
    <text id="explanation" text="Another app asks for your name and photo"/>
    <line><button id="refuse" text="Refuse"><back/></button><button id="agree" text="Agree"><back/></button></line>
  </activity>

  <activity name=".CallerIdUI" title="Incoming call">
    <on event="call" if="event.kind != 'ring'"><back/></on>
    <text id="caller" text="{phone_number} is not in your contacts"/>
    <button id="save_number" text="Save the number" go=".ContactRemarkUI"/>
  </activity>

  <!-- Other apps. -->

  <activity name="com.android.chrome/.Main">
    <field id="url_bar" hint="Search or type web address"/>
    <list class="android.webkit.WebView"><repeat count="30"><button class="android.view.View" text="Link {index + 1}"/></repeat></list>
  </activity>

  <activity name="com.android.vending/.AssetBrowserActivity" title="Store">
    <button id="install" text="Install"/>
  </activity>

  <activity name="com.android.documentsui/.picker.PickActivity" title="Recent files">
    <list id="dir_list">
      <repeat items="minutes.pdf|tickets.pdf">
        <row id="item_root" text="{item}"><append var="messages" value="[File] {item}"/><back/></row>
      </repeat>
    </list>
  </activity>
</app>
