Attribute VB_Name = "SheetPairServices"
' What Python asks of Excel that xlwings cannot do in one call, or alike on Windows and macOS.
Option Explicit

' Excel scrambles a block of values that is written over filtered rows.
Public Function SheetPairShowAllRows(ByVal bookName As String, ByVal sheetName As String) As Boolean
    Dim sheet As Worksheet
    Dim table As ListObject
    Set sheet = Workbooks(bookName).Worksheets(sheetName)
    For Each table In sheet.ListObjects
        If table.ShowAutoFilter Then
            If table.AutoFilter.FilterMode Then
                table.AutoFilter.ShowAllData
                SheetPairShowAllRows = True
            End If
        End If
    Next table
    If sheet.FilterMode Then
        sheet.ShowAllData
        SheetPairShowAllRows = True
    End If
End Function

Public Sub SheetPairUnhide(ByVal bookName As String, ByVal sheetName As String, _
        ByVal firstRow As Long, ByVal lastRow As Long)
    Workbooks(bookName).Worksheets(sheetName).Range(firstRow & ":" & lastRow).EntireRow.Hidden = False
End Sub

' sheetpair/excel/live/formats.py writes the styles.
Public Sub SheetPairFormat(ByVal bookName As String, ByVal sheetName As String, ByVal styles As String)
    Dim sheet As Worksheet
    Dim style As Variant, fields As Variant, area As Variant
    Set sheet = Workbooks(bookName).Worksheets(sheetName)
    For Each style In Split(styles, vbLf)
        fields = Split(style, "|")
        For Each area In Split(fields(9), " ")
            FormatCells sheet.Range(area), fields
        Next area
    Next style
End Sub

Private Sub FormatCells(ByVal block As Range, ByVal fields As Variant)
    block.Font.Size = CLng(fields(0))
    block.Font.Bold = fields(1) = "1"
    block.Font.Color = CLng(fields(2))
    If fields(3) <> "" Then block.Interior.Color = CLng(fields(3))
    If fields(4) <> "" Then
        block.Borders(xlEdgeBottom).Color = CLng(fields(4))
        If block.Rows.Count > 1 Then block.Borders(xlInsideHorizontal).Color = CLng(fields(4))
    End If
    If fields(5) <> "" Then
        block.Borders(xlEdgeRight).Color = CLng(fields(5))
        If block.Columns.Count > 1 Then block.Borders(xlInsideVertical).Color = CLng(fields(5))
    End If
    block.HorizontalAlignment = CLng(fields(6))
    If CLng(fields(6)) = xlLeft Or CLng(fields(6)) = xlRight Then block.IndentLevel = 1
    block.VerticalAlignment = xlCenter
    If fields(7) = "1" Then block.WrapText = True
    If fields(8) <> "" Then block.NumberFormat = fields(8)
End Sub

Public Sub SheetPairLayOut(ByVal bookName As String, ByVal sheetName As String, _
        ByVal widths As String, ByVal frozenRows As Long, ByVal breaks As String)
    Dim sheet As Worksheet
    Dim characters As Variant
    Dim columnIndex As Long
    Set sheet = Workbooks(bookName).Worksheets(sheetName)
    For Each characters In Split(widths, " ")
        columnIndex = columnIndex + 1
        sheet.Columns(columnIndex).ColumnWidth = CLng(characters)
    Next characters
    SetUpView sheet, frozenRows, breaks
End Sub

' None of this is worth failing a click for: a hidden sheet has no window, and page set-up needs
' a printer.
Private Sub SetUpView(ByVal sheet As Worksheet, ByVal frozenRows As Long, ByVal breaks As String)
    Dim breakRow As Variant
    On Error Resume Next
    sheet.Range("4:" & sheet.UsedRange.Rows.Count + 4).EntireRow.AutoFit
    sheet.Activate
    If ActiveSheet.Name = sheet.Name Then
        ActiveWindow.DisplayGridlines = False
        ActiveWindow.FreezePanes = False
        ActiveWindow.ScrollRow = 1
        ActiveWindow.SplitColumn = 0
        ActiveWindow.SplitRow = frozenRows
        ActiveWindow.FreezePanes = True
    End If
    sheet.ResetAllPageBreaks
    For Each breakRow In Split(breaks, " ")
        sheet.HPageBreaks.Add sheet.Cells(CLng(breakRow) + 1, 1)
    Next breakRow
    If sheet.PageSetup.Zoom <> False Then
        sheet.PageSetup.Zoom = False
        sheet.PageSetup.FitToPagesWide = 1
        sheet.PageSetup.FitToPagesTall = False
    End If
End Sub

' A hidden sheet cannot be shown, and the message names the cell in any case.
Public Sub SheetPairShow(ByVal bookName As String, ByVal sheetName As String, ByVal cell As String)
    Dim sheet As Worksheet
    Set sheet = Workbooks(bookName).Worksheets(sheetName)
    If sheet.Visible <> xlSheetVisible Then Exit Sub
    sheet.Activate
    If cell <> "" Then sheet.Range(cell).Select
End Sub

Public Sub SheetPairSaveCopy(ByVal bookName As String, ByVal path As String)
    Workbooks(bookName).SaveCopyAs path
End Sub

Public Function SheetPairAskFile() As String
    Dim chosen As Variant
    chosen = Application.GetOpenFilename()
    If VarType(chosen) = vbString Then SheetPairAskFile = chosen
End Function

Public Function SheetPairAskText(ByVal question As String, ByVal suggested As String) As String
    SheetPairAskText = InputBox(question, "SheetPair", suggested)
End Function
