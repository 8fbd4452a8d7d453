"""The pages of /help."""

from cogs.ui import embeds
from cogs.ui.messages import Message

TOPICS = {
    "start": """
**1.** `/setup`: say how you play, choose heroes and the ally, take seats, press **Start quest**.
**2.** Heroes go in any order. On a map, press **goes** first; end each turn with **done**.
**3.** Before or after any hero’s turn, press the ally’s buttons: two actions, one attack at most.
**4.** The overlord activates each group and ends the turn; the next round announces itself.
Lost the buttons? `/status`. A mistake? `/undo`. Been away? `/recap`.
Board and dice on a webcam? `/settings dice:table`, and I roll nothing.
When a card or quest beats a rule, press **do it anyway** on my refusal.
""",
    "ally": """
The ally activates once a round, before or after any hero’s turn, and then lies face down.
It has two actions, of which one may attack: `/ally move`, `attack`, `revive`, `ability`, `door`, \
`special`, `shake-off`.
To attack in mid-move, give the first part: `/ally move spaces:2`.
It takes fatigue as damage. Defeated, it is out until the next encounter.
A button shows only while its action is possible; the command says why not.
`/ally show` has its card. `/ally join` and `leave` are for mid-encounter; `/fix ally` corrects it.
""",
    "campaign": """
`/campaign start`, or **Switch to campaign** in `/setup`, also in Act II.
`/quest start` → `/encounter next` → `/quest end`, which gives 1 XP each and offers rewards.
`/reward ally`, `skill`, `gold`, `xp`, `item` record the rest; negative amounts spend.
`/campaign show` lists it all. `/campaign export` and `import` move it to another channel.
""",
    "combat": """
`/monster add` brings in a group; `/figure add` anything without a card.
The **attacks…** menu, an **Attack** button or `/attack` rolls both sides. Then press **Best**, or \
choose surges yourself; **Reroll…** and **Add to the roll…** are for cards.
Dice: ❤️ heart, ⚡ surge, 🛡️ shield, r3 range 3, ✖ miss.
Threw your own? Add `rolled:3 hearts 1 surge 4 range 1 shield`.
`/damage`, `/heal`, `/fatigue`, `/condition` and `/attribute-test` cover what cards do.
`/roll`, `/odds` and `/card` look things up; `/homebrew add` takes your own cards.
""",
    "map": """
A map is optional. `/map load` offers some; `/map paste` takes your own, like this:
```
. . # ? .
E . . . ~
door B2-C2
figure Zombie D2
```
`.` floor, `#` wall, `E` entrance, `~` water, `L` lava, `P` pit, `S` sludge, `X` obstacle, \
`?` search, `!` objective. Edges: `door`, `locked`, `wall`, `overgrowth`, `elevation`.
The **attacks…** and **goes to…** menus walk there for you; 💧 is the price in fatigue.
In the picture, a green dot is within reach, a blue number costs fatigue, and a red x hurts.
`/map show` has the whole map, `/map place` puts a figure anywhere, `/map sight` checks a line.
""",
    "post": """
`/settings reminders:24` pings whoever must act after a day, then the table once.
The overlord stops play for a card with **Hold the turn**, under **More…**, or `/turn hold`.
`/recap` tells you in private what has happened since your last turn.
`/log` numbers the moves; `/undo` goes back up to 200, and `/redo` reverses it.
`/party assign` hands a seat over. `/forget` erases the table.
""",
}


def page(topic: str) -> Message:
    made = embeds.embed(f"Help: {topic}", TOPICS[topic].split("\n"), color=embeds.ALLY_GOLD)
    more = ", ".join(other for other in TOPICS if other != topic)
    notice = "An unofficial aid; Descent is Fantasy Flight Games’."
    return Message("", made.set_footer(text=f"More in /help: {more}. {notice}"))
