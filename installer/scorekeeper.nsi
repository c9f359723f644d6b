; The Windows installer. installer/windows.py defines VERSION, FILES, ICON and SETUP.
; It installs for one user, so it needs no administrator, and never touches the data folder.
!define /ifndef TARGET x86-unicode
Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include LogicLib.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Scorekeeper"
!define OPEN_WITH_KEY "Software\Classes\Applications\Scorekeeper.exe"

Name "Scorekeeper"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\Scorekeeper"
BrandingText "Scorekeeper ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Scorekeeper.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German

LangString DataStays ${LANG_ENGLISH} "Scorekeeper will be removed. Your nights and backups stay on this computer."
LangString DataStays ${LANG_GERMAN} "Scorekeeper wird entfernt. Eure Abende und Sicherungen bleiben auf diesem Computer."
LangString StillOpen ${LANG_ENGLISH} "Scorekeeper is still open. Close it and try again."
LangString StillOpen ${LANG_GERMAN} "Scorekeeper ist noch geöffnet. Bitte schließen und noch einmal versuchen."

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Scorekeeper"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Scorekeeper Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The Scorekeeper developers"

; A running program cannot be opened for writing, which tells us that it is open.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Nothing goes while the window is open or the command line serves phones.
!macro RemoveProgram
  !insertmacro WaitUntilClosed Scorekeeper.exe
  !insertmacro WaitUntilClosed scorekeeper-cli.exe
  Delete "$INSTDIR\Scorekeeper.exe"
  Delete "$INSTDIR\scorekeeper-cli.exe"
  Delete "$INSTDIR\LICENCES.txt"
  RMDir /r "$INSTDIR\_internal"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Scorekeeper.lnk" "$INSTDIR\Scorekeeper.exe"
  CreateShortcut "$DESKTOP\Scorekeeper.lnk" "$INSTDIR\Scorekeeper.exe"
  ; Offered under "Open with", without becoming the program for every .json file.
  WriteRegStr HKCU "${OPEN_WITH_KEY}\shell\open\command" "" '"$INSTDIR\Scorekeeper.exe" "%1"'
  WriteRegStr HKCU "${OPEN_WITH_KEY}\SupportedTypes" ".json" ""
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Scorekeeper"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\Scorekeeper.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Scorekeeper.lnk"
  Delete "$DESKTOP\Scorekeeper.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  DeleteRegKey HKCU "${OPEN_WITH_KEY}"
SectionEnd
