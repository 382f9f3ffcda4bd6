Attribute VB_Name = "SheetPair"
' The add-in's own macros. {protocol} and {actions} are filled in by the build.
Option Explicit

Private Const TITLE As String = "SheetPair"
Private Const ACTIONS As String = " {actions} "

Public Sub SheetPairRibbon(control As Object)
    SheetPairRun control.Tag
End Sub

' A mailed workbook can call this, so the action must be one of ours before it enters a command.
Public Sub SheetPairRun(ByVal action As String)
    Dim obstacle As String
    obstacle = ObstacleTo(action)
    If obstacle <> "" Then
        MsgBox obstacle, vbExclamation, TITLE
    Else
        RunPython "from sheetpair.buttons.entry import main;main('" & action & "',{protocol})"
    End If
End Sub

Private Function ObstacleTo(ByVal action As String) As String
    If InStr(action, " ") > 0 Or InStr(ACTIONS, " " & action & " ") = 0 Then
        ObstacleTo = "This button needs a newer SheetPair. Upgrade it and run: sheetpair setup"
    ElseIf ActiveWorkbook Is Nothing Then
        ObstacleTo = "Open your event first. If it is open, click Enable Editing."
    ElseIf Not IsSafeName(ActiveWorkbook.Name) Then
        ObstacleTo = "Save the workbook under a name without any of = % ! $ | "" ` \ and click again."
    ElseIf Not FileExists(GetConfigFilePath()) Then
        ObstacleTo = "SheetPair is not set up for this user. In a terminal, run: sheetpair setup"
    End If
End Function

' The workbook's name passes through a shell.
Private Function IsSafeName(ByVal bookName As String) As Boolean
    Dim position As Long
    For position = 1 To Len(bookName)
        If InStr("=%!$|""`\", Mid$(bookName, position, 1)) > 0 Then Exit Function
    Next position
    IsSafeName = True
End Function

