Attribute VB_Name = "SheetPairServices"
' What Python asks of Excel that xlwings cannot do in one call, or alike on Windows and macOS.
' sheetpair/excel/live/services.py is the caller.
Option Explicit

Private Const LONGEST_UNICODE_PROMPT As Long = 255
Private Const FOLDER_PICKER As Long = 4
Private blankName As String

' xlwings reaches Excel only through a workbook's window, so a click that has none gets this one.
Public Sub SheetPairOpenBlank()
    blankName = Workbooks.Add().Name
End Sub

' The one way in. An error that left a macro would stop Excel at VBA's End/Debug box, so it goes
' back as text: the answer starts with + for success and - for failure.
Public Function SheetPairService(ByVal service As String, ByVal bookName As String, _
        ByVal sheetName As String, ByVal first As String, ByVal second As String, _
        ByVal third As String) As String
    Dim book As Workbook
    Dim answer As String
    On Error GoTo Failed
    Set book = Workbooks(bookName)
    Select Case service
        Case "FullName": answer = book.FullName
        Case "Selection": answer = SelectedCell(book)
        Case "SaveCopy": book.SaveCopyAs first
        Case "AddSheet": AddSheet book, sheetName, first = "hidden"
        Case "AskFile": answer = PathChosen(Application.GetOpenFilename(, , first))
        Case "AskFolder": answer = AskFolder(first)
        Case "AskWhereToSave": answer = AskWhereToSave(first, second)
        Case "Open": Workbooks.Open first
        Case "CloseBlank": CloseBlank book
        Case "AskText": answer = AskText(first, second)
        Case Else: answer = OnSheet(service, book.Worksheets(sheetName), first, second, third)
    End Select
    SheetPairService = "+" & answer
    Exit Function
Failed:
    SheetPairService = "-" & Err.Description & " (error " & Err.Number & ")"
End Function

Private Function OnSheet(ByVal service As String, ByVal sheet As Worksheet, _
        ByVal first As String, ByVal second As String, ByVal third As String) As String
    Select Case service
        Case "Areas": OnSheet = TablesAndFilter(sheet)
        Case "ValuesIfErrors": OnSheet = ValuesIfErrors(sheet.Range(first))
        Case "Prepare": OnSheet = Prepare(sheet, first)
        Case "Resize": ResizeArea sheet, first, second, third
        Case "Unhide": sheet.Range(first).EntireRow.Hidden = False
        Case "Format": FormatSheet sheet, first
        Case "SetWidths": SetWidths sheet, first
        Case "SetUpView": SetUpView sheet, CLng(first), second, third = "1"
        Case "Show": ShowCell sheet, first, second
        Case "Hide": HideParts sheet, first, second, third
        Case Else: Err.Raise 5, , "The add-in has no service " & service
    End Select
End Function

' Row, column and sheet. A chart sheet has no cell, and gives row 0.
Private Function SelectedCell(ByVal book As Workbook) As String
    Dim cell As Range
    SelectedCell = "0 0 " & book.ActiveSheet.Name
    If TypeName(book.ActiveSheet) <> "Worksheet" Then Exit Function
    Set cell = book.Windows(1).ActiveCell
    SelectedCell = cell.Row & " " & cell.Column & " " & book.ActiveSheet.Name
End Function

' A sheet to be seen goes after the last one in sight, and a hidden one last of all.
Private Sub AddSheet(ByVal book As Workbook, ByVal sheetName As String, ByVal isHidden As Boolean)
    Dim position As Long
    Dim added As Worksheet
    position = book.Sheets.Count
    Do While Not isHidden And book.Sheets(position).Visible <> xlSheetVisible
        position = position - 1
    Loop
    Set added = book.Worksheets.Add(, book.Sheets(position))
    added.Name = sheetName
    If isHidden Then added.Visible = xlSheetHidden
End Sub

Private Sub CloseBlank(ByVal book As Workbook)
    If book.Name <> blankName Then Exit Sub
    blankName = ""
    If book.Saved Then book.Close False
End Sub

' A file dialog that is cancelled gives False.
Private Function PathChosen(ByVal chosen As Variant) As String
    If VarType(chosen) = vbString Then PathChosen = chosen
End Function

' Excel for Mac has no FileDialog. AppleScript's raises an error when it is cancelled.
Private Function AskFolder(ByVal title As String) As String
#If Mac Then
    On Error Resume Next
    AskFolder = MacScript("POSIX path of (choose folder with prompt """ & title & """)")
#Else
    With Application.FileDialog(FOLDER_PICKER)
        .Title = title
        If .Show() <> 0 Then AskFolder = .SelectedItems(1)
    End With
#End If
End Function

' Excel for Mac takes no file filter. Without one, Windows leaves the suggested name out.
Private Function AskWhereToSave(ByVal title As String, ByVal suggested As String) As String
#If Mac Then
    AskWhereToSave = PathChosen(Application.GetSaveAsFilename(suggested, , , title))
#Else
    Dim pattern As String
    pattern = "*" & Mid$(suggested, InStrRev(suggested, "."))
    AskWhereToSave = PathChosen( _
        Application.GetSaveAsFilename(suggested, "Workbook (" & pattern & ")," & pattern, , title))
#End If
End Function

' VBA's own box knows only the code page's letters, but Excel's takes no long prompt.
Private Function AskText(ByVal question As String, ByVal suggested As String) As String
    Dim typed As Variant
    If Len(question) > LONGEST_UNICODE_PROMPT Then
        typed = InputBox(question, "SheetPair", suggested)
    Else
        typed = Application.InputBox(question, "SheetPair", suggested, , , , , 2)
    End If
    If VarType(typed) = vbString Then AskText = typed
End Function

' A line for each: its kind and its address.
Private Function TablesAndFilter(ByVal sheet As Worksheet) As String
    Dim table As ListObject
    Dim kind As String
    For Each table In sheet.ListObjects
        kind = IIf(table.ShowTotals, "totalled", "table")
        TablesAndFilter = TablesAndFilter & kind & " " & table.Range.Address & vbLf
    Next table
    If sheet.AutoFilterMode Then
        TablesAndFilter = TablesAndFilter & "filter " & sheet.AutoFilter.Range.Address & vbLf
    End If
End Function

Private Sub ResizeArea(ByVal sheet As Worksheet, ByVal kind As String, ByVal corner As String, _
        ByVal newAddress As String)
    If kind = "filter" Then
        sheet.AutoFilterMode = False
        sheet.Range(newAddress).AutoFilter
    Else
        sheet.Range(corner).ListObject.Resize sheet.Range(newAddress)
    End If
End Sub

' Asked through AppleScript for cells among which one shows an error, Excel leaves that one out or
' crashes (xlwings issues 1924 and 1028). So such a block goes as text, column by column.
Private Function ValuesIfErrors(ByVal block As Range) As String
    Dim values As Variant, value As Variant
    Dim texts() As String
    Dim position As Long
    If Not HasErrors(block) Then Exit Function
    values = block.Value
    ReDim texts(0 To block.Cells.Count - 1)
    For Each value In values
        texts(position) = Tagged(value)
        position = position + 1
    Next value
    ValuesIfErrors = Join(texts, Chr$(30))
End Function

' A sum fails exactly when one of its cells is an error.
Private Function HasErrors(ByVal block As Range) As Boolean
    Dim total As Double
    On Error Resume Next
    total = Application.WorksheetFunction.Sum(block)
    HasErrors = Err.Number <> 0
    Err.Clear
End Function

' Str writes a decimal point in every locale.
Private Function Tagged(ByVal value As Variant) As String
    Select Case VarType(value)
        Case vbError: Tagged = "e" & Right$(CStr(value), 4)
        Case vbEmpty: Tagged = "t"
        Case vbString: Tagged = "t" & Replace(value, Chr$(30), " ")
        Case vbBoolean: Tagged = IIf(value, "b1", "b")
        Case vbDate: Tagged = "d" & Str$(CDbl(value))
        Case Else: Tagged = "n" & Str$(CDbl(value))
    End Select
End Function

' Makes the blocks safe to write. Answers protected, filtered or nothing.
Private Function Prepare(ByVal sheet As Worksheet, ByVal blocks As String) As String
    Dim table As ListObject
    Dim block As Variant, merged As Variant
    If sheet.ProtectContents Then
        Prepare = "protected"
        Exit Function
    End If
    ' Excel scrambles a block of values that is written over filtered rows.
    For Each table In sheet.ListObjects
        If Not table.AutoFilter Is Nothing Then
            If table.AutoFilter.FilterMode Then
                table.AutoFilter.ShowAllData
                Prepare = "filtered"
            End If
        End If
    Next table
    If sheet.FilterMode Then
        sheet.ShowAllData
        Prepare = "filtered"
    End If
    ' It shows only the first cell of a merged area. MergeCells is Null where some are merged.
    For Each block In Split(blocks, " ")
        merged = sheet.Range(block).MergeCells
        If IsNull(merged) Then merged = True
        If merged Then sheet.Range(block).UnMerge
    Next block
End Function

' sheetpair/excel/live/formats.py writes the styles.
Private Sub FormatSheet(ByVal sheet As Worksheet, ByVal styles As String)
    Dim style As Variant, fields As Variant, area As Variant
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

Private Sub SetWidths(ByVal sheet As Worksheet, ByVal widths As String)
    Dim characters As Variant
    Dim columnIndex As Long
    For Each characters In Split(widths, " ")
        columnIndex = columnIndex + 1
        sheet.Columns(columnIndex).ColumnWidth = CLng(characters)
    Next characters
End Sub

' None of this is worth failing a click for: a hidden sheet has no window, and page set-up needs
' a printer.
Private Sub SetUpView(ByVal sheet As Worksheet, ByVal frozenRows As Long, _
        ByVal breaks As String, ByVal landscape As Boolean)
    Dim breakRow As Variant
    On Error Resume Next
    sheet.Range("4:" & sheet.UsedRange.Rows.Count + 4).EntireRow.AutoFit
    If sheet.Visible = xlSheetVisible Then SetUpWindow sheet, frozenRows
    sheet.ResetAllPageBreaks
    For Each breakRow In Split(breaks, " ")
        sheet.HPageBreaks.Add sheet.Cells(CLng(breakRow) + 1, 1)
    Next breakRow
    If sheet.PageSetup.Zoom <> False Then
        sheet.PageSetup.Zoom = False
        sheet.PageSetup.FitToPagesWide = 1
        sheet.PageSetup.FitToPagesTall = False
        sheet.PageSetup.LeftMargin = 36
        sheet.PageSetup.RightMargin = 36
    End If
    If landscape Then
        If sheet.PageSetup.Orientation <> xlLandscape Then sheet.PageSetup.Orientation = xlLandscape
    End If
End Sub

' The workbook's own window: on macOS the director may have turned to another one meanwhile.
Private Sub SetUpWindow(ByVal sheet As Worksheet, ByVal frozenRows As Long)
    sheet.Parent.Activate
    sheet.Activate
    With sheet.Parent.Windows(1)
        .DisplayGridlines = False
        .FreezePanes = False
        .Split = False
        .ScrollRow = 1
        .SplitColumn = 0
        .SplitRow = frozenRows
        ' With no split, Excel would freeze at the selected cell.
        .FreezePanes = frozenRows > 0
    End With
End Sub

' A hidden sheet cannot be shown, and the message names the cell in any case.
Private Sub ShowCell(ByVal sheet As Worksheet, ByVal cell As String, ByVal topRow As String)
    If sheet.Visible <> xlSheetVisible Then Exit Sub
    On Error Resume Next
    sheet.Parent.Activate
    sheet.Activate
    If cell <> "" Then sheet.Range(cell).Select
    If topRow = "" Then Exit Sub
    ' While the screen is not updated, selecting does not scroll.
    With sheet.Parent.Windows(1)
        .ScrollRow = IIf(CLng(topRow) > .SplitRow, CLng(topRow), .SplitRow + 1)
    End With
End Sub

' A span such as -7:9 is hidden, and one such as +C:D is shown. A protected sheet or workbook
' refuses, and stays as its owner wants it.
Private Sub HideParts(ByVal sheet As Worksheet, ByVal state As String, ByVal rowSpans As String, _
        ByVal columnSpans As String)
    Dim span As Variant
    On Error Resume Next
    For Each span In Split(rowSpans, " ")
        sheet.Range(Mid$(span, 2)).EntireRow.Hidden = Left$(span, 1) = "-"
    Next span
    For Each span In Split(columnSpans, " ")
        sheet.Range(Mid$(span, 2)).EntireColumn.Hidden = Left$(span, 1) = "-"
    Next span
    If state <> "" Then sheet.Visible = IIf(state = "hidden", xlSheetHidden, xlSheetVisible)
End Sub
