"""Words that label the parts of a design. Unlisted words are recognised by their place."""

import re

_WORDS = {
    "solution": """solution answer lösung loesung solución solucion soluzione solução oplossing
        решение""",
    "week": """week wk woche semaine semana settimana vecka uge uke viikko tydzień týden неделя
        тиждень hafta 周 週 주""",
    "round": """round rnd rd day matchday gameweek session slot timeslot rotation night evening
        runde tag spieltag durchgang tour jour journée manche ronde dag speeldag ronda día dia
        jornada fecha rodada turno giorno giornata omgång kierros päivä runda kolejka dzień kolo
        forduló tur gün раунд тур день круг γύρος ημέρα الجولة جولة اليوم סבב יום राउंड दिन
        轮 輪 轮次 天 日目 回戦 節 ラウンド 라운드 일차""",
    "group": """group grp table flight court match game period room pod heat board foursome pitch
        field lane rink sheet fixture pairing matchup gruppe tisch spiel platz brett groupe groep
        tafel grupo mesa partido gruppo tavolo grupp bord ryhmä grupa stół skupina grup группа
        група стол ομάδα المجموعة 组 組 桌 小组 グループ 班 조""",
    "block": "block triple bloc bloque blocco blok блок",
    "player": """player name person people golfer girl schoolgirl member participant student guest
        attendee host captain gastgeber point home away visitor white black opponent partner surname
        firstname lastname nickname pupil
        spieler teilnehmer personen heim gast weiß schwarz vorname nachname
        joueur nom prénom domicile extérieur speler naam thuis uit jugador nombre apellido
        local visitante jogador nome giocatore spelare namn navn nimi gracz imię игрок имя фамилия
        участник 姓名 名字 选手 名前 氏名 이름""",
    "team": "team side club mannschaft équipe equipo squadra команда",
    "bye": """bye rest resting sitting idle spielfrei frei exempt descansa libre riposa folga
        轮空""",
    "date": "date datum data dato дата 日期 日付",
    "time": "time kickoff zeit uhrzeit heure hora ora tijd время 时间",
    "result": """score result goal winner loser referee umpire ref ft ht ergebnis résultat resultado
        risultato uitslag""",
}
KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}

# Words in the head of a column that do not change what it holds.
QUALIFIERS = frozenset(
    """no nr num number id index idx label first last full given family the of list out assigned
    assignment tee start one two three four st nd rd th""".split()  # noqa: SIM905
)

WEEKDAYS = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    sat sun montag dienstag mittwoch donnerstag freitag samstag sonntag lundi mardi mercredi jeudi
    vendredi samedi dimanche lunes martes miércoles jueves viernes sábado domingo lunedì martedì
    mercoledì giovedì venerdì sabato domenica maandag dinsdag woensdag donderdag vrijdag zaterdag
    zondag понедельник вторник среда четверг пятница суббота воскресенье""".split()  # noqa: SIM905
)

VERSUS = (
    r"(?:[vV][sS]?\.?|🆚|ＶＳ|ｖｓ|[vV]ersus|gegen|contre|contra|против|against|def\.|beats?"
    r"|(?:bt|d\.)(?= [A-Z])|(?:will )?plays?(?: against)?)"
)
AND = r"(?:and|und|et|y|e|en|и|with)"
# What may be a player among numbers.
POINT = re.compile(r"[^\W\d]|(?:∞|oo|[iI]nf(?:inity|ty)?)_?\d?")
# What stands in an empty seat.
NOBODY = frozenset(["", "-", "–", "—", "None", "null", "nil", "nan", "NaN", "NA", "n/a", "N/A"])
# What a spreadsheet shows for an error, and what we put for a formula that it has not computed.
UNCOMPUTED = "#FORMULA!"
NO_VALUE = re.compile(r"#(?:(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|FORMULA)!|NAME\?|N/A\b)")
TOTAL = re.compile(
    r"(?i)\W*(?:(?:grand |sub-?)?total[es]?|totaal|summ?[ea]?|gesamt|razem|celkem|итого|всего"
    r"|合[计計]|总计|(?:head ?)?count|average)(?: of)?(?: [a-z]+s)?\W*(?:\d.*)?"
    r"|\W*\d+ [a-z]+(?:s|le)(?: in \w+)?\W*"
)
# Words of a roster's title or header, besides those for players.
ROSTER_WORDS = frozenset(
    """list liste lista roster entries entrants sign signup attendance league tournament trip
    weekend class couple couples who email mail phone address handicap hcp age notes paid rsvp
    department city players names guests members participants attendees teams""".split()  # noqa: SIM905
)

_MONTH = (
    r"(?:(?:Jan|Feb)(?:r?uary?)?|Mar(?:ch)?|März|Apr(?:il)?|Ma[yi]|Jun[ei]?|Jul[yi]?|Aug(?:ust)?"
    r"|O[ck]t(?:ober)?|(?:Sept?|Nov|De[cz])(?:ember)?)"
)
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th|\.)?", r"(?:19|20)\d\d"
_WEEKDAY = r"(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?\b\.?,? +)"
DATE = (
    rf"(?<![\w./-])(?:{_WEEKDAY}?(?:{_YEAR}[-/.年]\d\d?[-/.月]\d\d?日?(?:T[\d:.+Z-]+)?"
    rf"|\d\d?[./-]\d\d?[./-]{_YEAR}|\d\d?\.\d\d?\.(?:\d\d(?!\.))?"
    rf"|(?:{_MONTH}\.?[ /]{_DAY}|{_DAY}[ -]{_MONTH})(?:,?[ -]{_YEAR})?)"
    rf"|{_WEEKDAY}\d\d?/\d\d?(?:/\d\d)?)(?!\w)"
)
TIME = (
    r"(?<![\w:.])\d\d?(?:(?:[:.]\d\d)? ?(?i:[ap]\.?m\b\.?|Uhr)|[:.h][0-5]\d(?::\d\d)?)(?!\w|\.\d)"
)
