Attribute VB_Name = "SheetPair"
' Starting a click. What stands in braces is filled in by the build.
Option Explicit

Private Const TITLE As String = "SheetPair"
Private Const ACTIONS As String = " {actions} "
Private Const WITHOUT_EVENT As String = " {without_event} "
Private Const INSTALL_AGAIN As String = "Close Excel and install SheetPair again."

Public Sub SheetPairRibbon(control As Object)
    SheetPairRun control.Tag
End Sub

' A mailed workbook can call this, so the action must be one of ours before it enters a command.
Public Sub SheetPairRun(ByVal action As String)
    Dim obstacle As String
    On Error GoTo Failed
    If IsAmong(action, WITHOUT_EVENT) And NeedsBlank() Then SheetPairOpenBlank
    obstacle = ObstacleTo(action)
    If obstacle <> "" Then
        MsgBox obstacle, vbExclamation, TITLE
    Else
        RunPython "from sheetpair.buttons.entry import main;main('" & action & "',{protocol})"
    End If
    Exit Sub
Failed:
    MsgBox "Excel could not start SheetPair: " & Err.Description & vbLf & INSTALL_AGAIN & _
        " If a company rule forbids programs started from Office, ask for an exception.", _
        vbExclamation, TITLE
    Application.StatusBar = False
End Sub

' Takes the place of xlwings' box with a traceback, when Python could not show a message itself.
Public Sub SheetPairStopped()
    MsgBox "SheetPair could not start, or lost touch with Excel. The Log sheet shows whether the " & _
        "work was done. Close any dialog and click again. If that fails, SheetPair's doctor " & _
        "says what is wrong and where the details are.", vbExclamation, TITLE
End Sub

Private Function ObstacleTo(ByVal action As String) As String
    If Not IsAmong(action, ACTIONS) Then
        ObstacleTo = "This button needs a newer SheetPair. Install the latest one."
    ElseIf ActiveWorkbook Is Nothing Then
        ObstacleTo = "Open your event first. If it is open, click Enable Editing."
    ElseIf Not IsSafeName(ActiveWorkbook.Name) Then
        ObstacleTo = "Save the workbook under a name without any of = % ! $ | "" ` \ and click again."
    ElseIf Not FileExists(GetConfigFilePath()) Then
        ObstacleTo = "SheetPair is not set up for this user. Install it, or run: sheetpair setup"
    End If
End Function

Private Function IsAmong(ByVal action As String, ByVal names As String) As Boolean
    IsAmong = action <> "" And InStr(action, " ") = 0 And InStr(names, " " & action & " ") > 0
End Function

Private Function NeedsBlank() As Boolean
    NeedsBlank = True
    If Not ActiveWorkbook Is Nothing Then NeedsBlank = Not IsSafeName(ActiveWorkbook.Name)
End Function

' The workbook's name passes through a shell.
Private Function IsSafeName(ByVal bookName As String) As Boolean
    Dim position As Long
    For position = 1 To Len(bookName)
        If InStr("=%!$|""`\", Mid$(bookName, position, 1)) > 0 Then Exit Function
    Next position
    IsSafeName = True
End Function

' Windows only. VBA's own file statements know just the code page's letters, and a user's name may
' have others, so xlwings' macros reach files through this object instead.
Public Function SheetPairFiles() As Object
    Set SheetPairFiles = CreateObject("Scripting.FileSystemObject")
End Function

' The Windows config file is one line in UTF-16: "name","value".
Public Function SheetPairSetting(ByVal path As String, ByVal name As String, value As String) As Boolean
    Dim file As Object
    Dim pieces As Variant
    Set file = SheetPairFiles().OpenTextFile(path, 1, False, -1)
    pieces = Split(file.ReadAll, """")
    file.Close
    If UBound(pieces) < 4 Then Err.Raise 321, , "Its settings file is damaged."
    SheetPairSetting = pieces(1) = name
    If pieces(1) = name Then value = pieces(3)
End Function
