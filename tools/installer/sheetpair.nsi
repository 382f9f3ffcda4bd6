; The per-user Windows installer. tools/package.py defines VERSION, CONTENTS, OUTPUT and KB.
Target amd64-unicode
; LZMA would make it a third smaller and take four times as long to build.
SetCompressor /SOLID zlib
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS Win10
AllowSkipFiles off
Name "SheetPair"
BrandingText "SheetPair ${VERSION}"
OutFile "${OUTPUT}"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

; Fixed, whatever /D= says: folders under it are deleted whole.
!define FOLDER "$LOCALAPPDATA\Programs\SheetPair"
!define PYTHON "$INSTDIR\python\python.exe"
; sheetpair/buttons/doctor.py knows an installed copy by this file.
!define UNINSTALLER "$INSTDIR\Uninstall SheetPair.exe"
!define ADDIN "$APPDATA\Microsoft\Excel\XLSTART\sheetpair.xlam"
!define MENU "$SMPROGRAMS\SheetPair"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\SheetPair"

; Exit statuses, for a silent run. NSIS itself uses 1 and 2.
!define IN_USE 3
!define NOT_SET_UP 4
!define OLD_WINDOWS 5

!define MUI_WELCOMEPAGE_TEXT "This adds the SheetPair tab to Excel, for you alone. It needs no \
administrator and no internet connection.$\r$\n$\r$\nAn earlier SheetPair is replaced. Your events \
and backups are not touched.$\r$\n$\r$\nSave your work and close Excel, then click Install."
!define MUI_FINISHPAGE_TITLE "SheetPair is installed"
!define MUI_FINISHPAGE_TEXT "Start Excel and look for the SheetPair tab. If Excel is open, close it \
first.$\r$\n$\r$\nIf the tab is missing or a button does nothing, choose $\"Check SheetPair$\" in \
the Start menu."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes SheetPair and its tab in Excel. Your events and \
backups are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Fail STATUS TEXT
  SetDetailsView show
  MessageBox MB_OK|MB_ICONSTOP "${TEXT}" /SD IDOK
  SetErrorLevel ${STATUS}
  Abort
!macroend

; Sets $0 to 1 if another program holds the file.
!macro NoteIfHeld PATH
  ${If} ${FileExists} "${PATH}"
    ClearErrors
    FileOpen $1 "${PATH}" a
    ${If} ${Errors}
      StrCpy $0 1
    ${Else}
      FileClose $1
    ${EndIf}
  ${EndIf}
!macroend

; Comes before any change, so that giving up leaves what worked.
!macro WaitUntilFree
  ${Do}
    StrCpy $0 0
    !insertmacro NoteIfHeld "${ADDIN}"
    !insertmacro NoteIfHeld "${PYTHON}"
    ${If} $0 = 0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "SheetPair is in use. Save your \
work, close Excel and any SheetPair window, then click Retry.$\r$\n$\r$\nIf none is open, restart \
the computer and try again." /SD IDCANCEL IDRETRY`
      SetErrorLevel ${IN_USE}
      Abort "Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; Leaves the exit status in $0.
!macro Python ARGUMENTS
  nsExec::ExecToLog '"${PYTHON}" ${ARGUMENTS}'
  Pop $0
!macroend

!macro EditPath HOW
  !insertmacro Python '"$INSTDIR\python\user_path.py" ${HOW} "$INSTDIR\bin"'
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

; The window stays until a key is pressed. It starts in $OUTDIR, so no path crosses cmd.exe.
!macro CommandShortcut NAME COMMAND
  CreateShortcut "${MENU}\${NAME}.lnk" "$SYSDIR\cmd.exe" \
    "/d /c title ${NAME} & .\bin\sheetpair.exe ${COMMAND} & pause"
!macroend

Function .onInit
  StrCpy $INSTDIR "${FOLDER}"
  ${IfNot} ${AtLeastWin10}
    !insertmacro Fail ${OLD_WINDOWS} "SheetPair needs Windows 10 or newer."
  ${EndIf}
FunctionEnd

Function un.onInit
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Section
  !insertmacro WaitUntilFree
  SetOutPath "$INSTDIR"
  DetailPrint "Copying SheetPair..."
  SetDetailsPrint none
  ; A module left by another version could be imported.
  RMDir /r "$INSTDIR\python"
  ${If} ${FileExists} "$INSTDIR\python\*.*"
    !insertmacro Fail ${IN_USE} "The earlier SheetPair could not be removed. Restart the computer \
and run this installer again."
  ${EndIf}
  File /r "${CONTENTS}/*"
  SetOutPath "$INSTDIR"
  WriteUninstaller "${UNINSTALLER}"

  WriteRegStr HKCU "${KEY}" DisplayName "SheetPair"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${KEY}" UninstallString '"${UNINSTALLER}"'
  WriteRegStr HKCU "${KEY}" QuietUninstallString '"${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${KEY}" EstimatedSize ${KB}
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
  CreateDirectory "${MENU}"
  !insertmacro CommandShortcut "Check SheetPair" doctor
  !insertmacro CommandShortcut "Repair SheetPair" setup
  CreateShortcut "${MENU}\SheetPair licences.lnk" "$INSTDIR\Licences.txt"
  SetDetailsPrint both

  DetailPrint "Adding the tab to Excel..."
  !insertmacro EditPath add
  !insertmacro Python "-m sheetpair setup"
  ${If} $0 == 0
    ; This also compiles all that a click imports, so the first one is quick.
    !insertmacro Python "-m sheetpair doctor"
  ${EndIf}
  ${If} $0 != 0
    !insertmacro Fail ${NOT_SET_UP} "SheetPair was copied, but its buttons are not ready. The \
installer's window says why. Close Excel, then choose $\"Repair SheetPair$\" in the Start menu."
  ${EndIf}
SectionEnd

Section Uninstall
  !insertmacro WaitUntilFree
  ; A folder cannot be deleted while it is the current one.
  SetOutPath "$TEMP"
  !insertmacro Python "-m sheetpair setup --remove"
  ${If} $0 != 0
    ; A damaged copy must still be removable.
    Delete "${ADDIN}"
    Delete "$PROFILE\.sheetpair\sheetpair.conf"
  ${EndIf}
  !insertmacro EditPath remove

  SetDetailsPrint none
  RMDir /r "$INSTDIR\python"
  ${If} ${FileExists} "$INSTDIR\python\*.*"
    !insertmacro Fail ${IN_USE} "Part of SheetPair is in use. Restart the computer and remove it \
again."
  ${EndIf}
  ; By name, so that a file that the user put here stays.
  Delete "$INSTDIR\bin\sheetpair.exe"
  Delete "$INSTDIR\Licences.txt"
  Delete "${UNINSTALLER}"
  RMDir "$INSTDIR\bin"
  RMDir "$INSTDIR"
  Delete "${MENU}\Check SheetPair.lnk"
  Delete "${MENU}\Repair SheetPair.lnk"
  Delete "${MENU}\SheetPair licences.lnk"
  RMDir "${MENU}"
  DeleteRegKey HKCU "${KEY}"
  SetDetailsPrint both
  DetailPrint "SheetPair is removed. Your events and backups are kept."
SectionEnd
