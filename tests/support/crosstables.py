"""One small event, as each program prints its crosstable."""

NAMES = ["Ash, Ann", "Birch, Bo", "Cedar, Cy", "Date, Di", "Elm, Ed"]
GAMES = [
    (1, 1, 3, "1-0"),
    (1, 4, 2, "½-½"),
    (1, 5, 0, "bye"),
    (2, 2, 3, "1F-0F"),
    (2, 4, 0, "half bye"),
    (2, 5, 1, "0-1"),
]
CHESS_RESULTS = """\
From the Tournament-Database of Chess-Results https://chess-results.com
Spring Open
Last update 01.06.2026 12:00:00
Starting rank crosstable
No.;;Name;Rtg;FED;1.Rd;2.Rd;Pts.;Rk.; TB1 ; TB2
1;FM;Ash, Ann;2000;ENG;  3w1;  5b1;2;1;0;1
2;;Birch, Bo;1900;ENG;  4b½;  3w+;1,5;2;0;1,5
3;;Cedar, Cy;1800;ENG;  1b0;  2b-;0;5;0;2
4;;Date, Di;1700;ENG;  2w½;   -½;1;4;0;1,5
5;;Elm, Ed;0;ENG;   -1;  1w0;1;3;0;2
Annotation:
Tie Break1: Direct Encounter (DE)
Tie Break2: Buchholz Tie-Break Variable (2023) (Gamepoints, Cut1)
"""
BY_PLACE = """\
Rg.\tSnr\tName\tElo\t1.Rd\t2.Rd\tPkt.
1\t1\tAsh, Ann\t2000\t5w1\t3s1\t2
2\t2\tBirch, Bo\t1900\t4s½\t5w+\t1½
3\t5\tElm, Ed\t\t-1\t1w0\t1
\t4\tDate, Di\t1700\t2w½\t-½\t1
5\t3\tCedar, Cy\t1800\t1s0\t2s-\t0
"""
SPANISH = """\
No.,Nombre,Elo,1.Rd,,,2.Rd,,,Pts.
1,"Ash, Ann",2000,3,b,1,5,n,1,2
2,"Birch, Bo",1900,4,n,0.5,3,b,+,1.5
3,"Cedar, Cy",1800,1,n,0,2,n,-,0
4,"Date, Di",1700,2,b,0.5,,-,0.5,1
5,"Elm, Ed",,,-,1,1,b,0,1
"""
US_CHESS = """\
Section 1 - OPEN
-----------------------------------------------------
 Pair | Player Name                     |Total|Round|Round|
 Num  | USCF ID / Rtg (Pre->Post)       | Pts |  1  |  2  |
-----------------------------------------------------
    1 | Ash, Ann                        |2.0  |W   3|W   5|
   WA | 10000001 / R: 2000   ->2010     |N:2  |W    |B    |
-----------------------------------------------------
    2 | Birch, Bo                       |1.5  |D   4|X   3|
   OR | 10000002 / R: 1900P17->1890P18  |     |B    |W    |
-----------------------------------------------------
    3 | Cedar, Cy                       |0.0  |L   1|F   2|
   WA | 10000003 / R: 1800   ->1790     |     |B    |B    |
-----------------------------------------------------
    4 | Date, Di                        |1.0  |D   2|H    |
   WA | 10000004 / R: 1700   ->1710     |     |W    |     |
-----------------------------------------------------
    5 | Elm, Ed                         |1.0  |B    |L   1|
      | 10000005 / R: Unrated-> 900P1   |     |     |W    |
"""
WALL_CHART = """\
SwissSys Wall Chart. Spring Open
#,Name/Rating/ID,Rd 1,Rd 2,Tot
1,"Ash, Ann",W 3,B 5,
,2000 10000001,1.0,2.0,2.0
2,"Birch, Bo",B 4,W 3,
,1900 10000002,0.5,X1.5,1.5
3,"Cedar, Cy",B 1,B 2,
,1800 10000003,0.0,F0.0,0.0
4,"Date, Di",W 2,HALF,
,1700 10000004,0.5,1.0,1.0
5,"Elm, Ed",BYE,W 1,
,unr. 10000005,1.0,1.0,1.0
"""
SWISSSYS = """\
SwissSys Standings. Spring "Open

 #  Name        ID        Rtng  Rd 1  Rd 2  Tot
 1  Ash, Ann    10000001  2000  W3    W5    2.0
 2  Birch, Bo   10000002  1900  D4    X3    1.5
 3  Cedar, Cy   10000003  1800  L1    F2    0.0
 4  Date, Di    10000004  1700  D2    -H-   1.0
 5  Elm, Ed     10000005  unr.  B---  L1    1.0
"""
SWISS_PERFECT = """\
No Name       Rtg  Total  1    2

1  Ash, Ann   2000 2      3:W  5:W
2  Birch, Bo  1900 1.5    4:D  3:+
3  Cedar, Cy  1800 0      1:L  2:-
4  Date, Di   1700 1      2:D  0:=
5  Elm, Ed         1      0:W  1:L
"""
GRID = """\
Rk.;Name;1;2;3;Pts.
1;Ash;*;1;+;2
2;Birch;0;*;½;0,5
3;Cedar;-;½;*;0,5
"""


def colourless(games):
    other_way = {"1-0": "0-1", "0-1": "1-0", "1F-0F": "0F-1F"}
    return sorted(
        (n, b, w, other_way.get(r, r)) if 0 < b < w else (n, w, b, r) for n, w, b, r in games
    )
