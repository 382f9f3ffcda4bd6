Attribute VB_Name = "Buttons"
' The buttons only pass the click on to the SheetPair add-in. The build appends one macro for each.
Option Explicit

Private Const ADDIN As String = "sheetpair.xlam"

Private Sub Forward(ByVal action As String)
    ' Run would otherwise open any file of that name that lies in the current folder.
    If IsLoaded() Then
        Application.Run "'" & ADDIN & "'!SheetPairRun", action
    Else
        MsgBox "The buttons need SheetPair on this computer: install it and run sheetpair setup. " & _
            "Without it you can still type results and mail the workbook back.", vbInformation, "SheetPair"
    End If
End Sub

Private Function IsLoaded() As Boolean
    On Error Resume Next
    IsLoaded = Workbooks(ADDIN).Name <> ""
End Function
