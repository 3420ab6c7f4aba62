package input

// The numbers are stored in recordings and saves, so new buttons go at the end of their group.

// Keys are named for their place on a US keyboard, whatever the layout prints on them. For typing,
// use Sample.Text.
const (
	KeyA Button = 1 + iota
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key0
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyNumpad0
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyNumpadDecimal
	KeyNumpadDivide
	KeyNumpadMultiply
	KeyNumpadMinus
	KeyNumpadPlus
	KeyNumpadEnter
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeySpace
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyMinus
	KeyEqual
	KeyLeftBracket
	KeyRightBracket
	KeyBackslash
	KeySemicolon
	KeyApostrophe
	KeyGrave
	KeyComma
	KeyPeriod
	KeySlash
	KeyLeftShift
	KeyRightShift
	KeyLeftControl
	KeyRightControl
	KeyLeftAlt
	KeyRightAlt
	KeyLeftSuper
	KeyRightSuper
	KeyCapsLock
	KeyNumLock
	KeyScrollLock
	KeyPrintScreen
	KeyPause
	KeyMenu
	KeyF13
	KeyF14
	KeyF15
	KeyF16
	KeyF17
	KeyF18
	KeyF19
	KeyF20
	KeyF21
	KeyF22
	KeyF23
	KeyF24
	KeyF25
	KeyNumpadEqual
	KeyWorld1 // the two keys that a US keyboard lacks, such as the one beside an ISO left shift
	KeyWorld2
	KeyOther // any key that the system has no name for, such as a media key
)

// The mouse's buttons.
const (
	MouseLeft Button = 128 + iota
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
	Mouse6
	Mouse7
	Mouse8
)

// The gamepad's buttons, in the Xbox layout.
const (
	PadA Button = 144 + iota
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftThumb
	PadRightThumb
	PadUp
	PadRight
	PadDown
	PadLeft
)

// The gamepad's triggers, and each direction of its sticks. They have a [Sample.Value] from 0 to 1,
// and count as held from half way.
const (
	PadLeftTrigger Button = 176 + iota
	PadRightTrigger
	PadLeftStickLeft
	PadLeftStickRight
	PadLeftStickUp
	PadLeftStickDown
	PadRightStickLeft
	PadRightStickRight
	PadRightStickUp
	PadRightStickDown
)

// What happens to the window arrives as a tap of one of these. So it is recorded like a key, and can
// be bound: to "pause", say.
const (
	// FocusLost comes with the release of every button, which the player did not make and so is no click.
	FocusLost Button = 192 + iota
	// CloseRequested says that the player asked the system to close the window.
	CloseRequested
)

// Each group's names, in the order of its constants.
const (
	keyNames = `A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 F1 F2 F3 F4
		F5 F6 F7 F8 F9 F10 F11 F12 Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6
		Numpad7 Numpad8 Numpad9 NumpadDecimal NumpadDivide NumpadMultiply NumpadMinus
		NumpadPlus NumpadEnter Left Right Up Down Space Enter Escape Tab Backspace Insert
		Delete Home End PageUp PageDown Minus Equal LeftBracket RightBracket Backslash
		Semicolon Apostrophe Grave Comma Period Slash LeftShift RightShift LeftControl
		RightControl LeftAlt RightAlt LeftSuper RightSuper CapsLock NumLock ScrollLock
		PrintScreen Pause Menu F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25
		NumpadEqual World1 World2 Other`
	mouseNames = `MouseLeft MouseRight MouseMiddle MouseBack MouseForward Mouse6 Mouse7 Mouse8`
	padNames   = `PadA PadB PadX PadY PadLeftBumper PadRightBumper PadBack PadStart PadGuide
		PadLeftThumb PadRightThumb PadUp PadRight PadDown PadLeft`
	analogNames = `PadLeftTrigger PadRightTrigger PadLeftStickLeft PadLeftStickRight PadLeftStickUp
		PadLeftStickDown PadRightStickLeft PadRightStickRight PadRightStickUp
		PadRightStickDown`
	signalNames = `FocusLost CloseRequested`
)
