Attribute VB_Name = "Buttons"
' The buttons only pass the click on to the SheetPair add-in. The build appends one macro for each.
Option Explicit

Private Const ADDIN As String = "sheetpair.xlam"

Private Sub Forward(ByVal action As String)
    On Error GoTo Failed
    ' Run would otherwise open any file of that name that lies in the current folder.
    If IsLoaded() Then
        Application.Run "'" & ADDIN & "'!SheetPairRun", action
    Else
        MsgBox "The buttons need SheetPair on this computer: install it, then restart Excel. " & _
            "Without it you can still type results and mail the workbook back.", vbInformation, "SheetPair"
    End If
    Exit Sub
Failed:
    MsgBox "Excel did not run the SheetPair add-in: " & Err.Description & vbLf & _
        "Use the SheetPair tab of the ribbon, or install SheetPair again.", vbExclamation, "SheetPair"
End Sub

Private Function IsLoaded() As Boolean
    On Error Resume Next
    IsLoaded = Workbooks(ADDIN).Name <> ""
End Function
