"""The keys of a campaign."""

from game.storage.scenario.spec import campaign as specs
from game.storage.scenario.spec.company import InjurySpec, MarkSpec, RareSpec, StakesSpec
from game.ui.editor.forms.keys.fighters import ARMOUR, SCORES, SHIELD, TITLE, TYPE, fighter_layout
from game.ui.editor.forms.keys.gear import TRAIT
from game.ui.editor.forms.keys.key import (
    ADD,
    DESCRIPTION,
    FLAGS,
    ID,
    IF,
    MARKS,
    NAME,
    SET,
    Key,
    KeyGroup,
    Layout,
)
from game.words.translation import N_

_ADDED = N_("Added to the fighter's own.")
_ADDS = {id: key._replace(help=_ADDED, start=1) for id, key in SCORES.items()}
_VIGOUR = {"hp": Key(N_("Hit points"), _ADDED, start=5), "speed": Key(N_("Speed"), _ADDED, start=5)}
_NEXT = Key(N_("Leads to"), N_("The first link whose condition holds is taken."), shown=True)
_PICTURE = Key(N_("Picture"), N_("A picture of your own for this part of the story."), "picture")
_CHOICES = Key(N_("Other weapons"), N_("Weapons that it may take to a battle instead."), "weapon")
_DIFFICULTIES = Key(N_("Difficulties"), N_("What each difficulty does to the company's enemies."))
_SEQUEL = {
    "set": SET,
    "add": ADD,
    "join": Key(N_("Join"), N_("These are in the company from now on."), "member"),
    "leave": Key(N_("Leave"), N_("These leave the company."), "member"),
    "die": Key(N_("Die"), N_("These are dead for ever."), "member"),
    "pay": Key(N_("Pay"), N_("Crowns gained. Less than 0 is a price."), start=50),
    "loot": Key(N_("Loot"), N_("Gear for the baggage."), "item"),
    "heal": Key(N_("Heal injuries"), N_("Heals every injury that time would.")),
}
_THEN = KeyGroup(N_("Then"), _SEQUEL, N_("Add an effect…"))
_BATTLE = (
    KeyGroup(
        "",
        {
            "next": _NEXT._replace(
                label=N_("A victory leads to"), help=N_("With no link, to the next battle in the list.")
            ),
            "defeat": _NEXT._replace(
                label=N_("A defeat leads to"), help=N_("With no link, the player tries again.")
            ),
            "before": Key(N_("The story before"), MARKS, "", "lines", True),
            "after": Key(N_("The story after a victory"), MARKS, "", "lines", True),
            "picture": _PICTURE,
            "must": Key(N_("Must go"), N_("Those whom this battle needs."), "member"),
            "may": Key(N_("May go"), N_("Only these may go."), "member"),
            "size": Key(N_("How many go"), N_("If not one for each place on the map."), start=3),
            "difficulties": _DIFFICULTIES,
            "file": Key(
                N_("File"),
                N_("A battle in the campaign's folder."),
                "battle_file",
                needed=True,
            ),
            "id": ID._replace(shown=False),
        },
    ),
    KeyGroup(
        N_("When it is won"),
        {
            "promotions": Key(N_("Promotions"), N_("How many the player hands out."), shown=True),
            "everyone": Key(N_("For everyone"), N_("A promotion that the whole company gets."), "promotion"),
            **_SEQUEL,
        },
        _THEN.more,
    ),
)
_PAGE = {
    "name": NAME._replace(label=N_("Title")),
    "text": Key(N_("Text"), MARKS, "", "lines", True),
    "ending": Key(N_("The campaign ends here"), N_("There may be many endings."), shown=True),
    "choices": Key(
        N_("Choices"), N_("What the player may do here."), shown=True, fits=lambda it: not it.ending
    ),
    "next": _NEXT._replace(fits=lambda it: not it.ending),
    "picture": _PICTURE,
    "shop": Key(N_("A shop"), N_("The company can trade and hire here.")),
    "wares": Key(N_("Wares"), N_("What its shop sells, in place of a stock by chance."), "item"),
    "id": ID._replace(shown=False),
}
_PAGE_CHOICE = {
    "text": Key(N_("Choice"), N_("What the player picks."), style="lines", needed=True),
    "next": _NEXT._replace(help=N_("With no link, it leads where its page does.")),
    "if": IF._replace(shown=True),
}
_LINK = {"to": Key(N_("To"), N_("A battle or a page."), "stop", needed=True), "if": IF._replace(shown=True)}
_MEMBER = {
    "essential": Key(N_("Essential"), N_("No battle can kill it."), shown=True),
    "choices": _CHOICES,
    "joins": Key(N_("Joins at"), N_("The battle at which it joins the company."), "joining"),
}
_PROMOTION = {
    "name": NAME,
    "description": DESCRIPTION._replace(shown=True),
    **_VIGOUR,
    "feats": Key(N_("Traits"), N_("Traits that it gains."), "trait"),
    **_ADDS,
    "choices": _CHOICES,
    "armour": ARMOUR,
    "shield": SHIELD,
    "title": TITLE,
    "only": Key(N_("Only for"), N_("The members who may have it."), "member"),
    "needs": Key(N_("Needs"), N_("A promotion that must come first."), "promotion"),
    "times": Key(N_("Times"), N_("How often one fighter may choose it."), start=2),
}
_HANDICAP = {
    "name": NAME,
    "seat": Key(N_("Played by"), N_("The computer's level."), "seat", shown=True),
    "hp_percent": Key(N_("Hit points, %"), N_("As a share of those written."), shown=True, start=100),
    "description": DESCRIPTION,
    **_ADDS,
}
_LEVELS = {
    id: Key(label, _DIFFICULTIES.help, shown=True)
    for id, label in (("easy", N_("Easy")), ("normal", N_("Normal")), ("hard", N_("Hard")))
}
_STAKES = {
    "injuries": Key(N_("Injuries"), N_("Wounds and falls leave injuries that last."), shown=True),
    "death": Key(N_("Death"), N_("Those who fall may die for good."), shown=True),
    "loot": Key(N_("Loot"), N_("Victories give gear."), shown=True),
    "wear": Key(N_("Wear"), N_("Gear can be damaged."), shown=True),
    "purse": Key(N_("A purse"), N_("There is money. Without it, all that a shop has is free."), shown=True),
    "shop": Key(N_("Shops"), N_("Shops buy, sell, mend and heal."), shown=True),
    "recruits": Key(N_("Recruits"), N_("Shops have people for hire."), shown=True),
    "death_odds": Key(N_("Chance of death"), N_("The chance in 100 that one who falls dies.")),
    "injury_odds": Key(N_("For an injury"), N_("Added to the chance of death for each injury.")),
    "left_odds": Key(N_("If left behind"), N_("Added to the chance of death on a lost field.")),
    "bandage_odds": Key(N_("For a bandage"), N_("Taken off the chance of death.")),
    "price_percent": Key(N_("Prices, %"), N_("Every price, as a share of the usual.")),
    "most": Key(N_("Room for"), N_("How many the company can hold.")),
}
_MARK = TRAIT | _VIGOUR | {"death_odds": Key(N_("Chance of death"), _ADDED, start=10)}
_INJURY = {
    "part": Key(N_("Part"), N_("The part whose wounds leave it."), "part", needed=True),
    "battles": Key(N_("Lasts"), N_("How many battles; 0 is for good."), shown=True),
    "grave": Key(N_("Grave"), N_("Only a fall leaves it."), shown=True),
}
_RARE = {
    "weapon": Key(N_("Weapon"), N_("What it is. Give a weapon or an armour."), "weapon", shown=True),
    "armour": ARMOUR._replace(shown=True),
}
_PLAIN: dict[type, dict[str, Key]] = {
    specs.LinkSpec: _LINK,
    specs.PromotionSpec: _PROMOTION,
    specs.HandicapSpec: _HANDICAP,
    specs.DifficultiesSpec: _LEVELS,
    StakesSpec: _STAKES,
    MarkSpec: _MARK,
    InjurySpec: {"name": NAME} | _INJURY | _MARK,
    RareSpec: {"name": NAME} | _RARE | _MARK,
}
LAYOUTS: dict[type, Layout] = {
    specs.BattleSpec: _BATTLE,
    specs.PageSpec: (KeyGroup("", _PAGE), _THEN),
    specs.PageChoiceSpec: (KeyGroup("", _PAGE_CHOICE), _THEN),
    specs.MemberSpec: fighter_layout({"name": NAME, "id": ID, "type": TYPE}, _MEMBER),
    **{spec: (KeyGroup("", keys),) for spec, keys in _PLAIN.items()},
}

STOPS = KeyGroup(
    "",
    {
        "battles": Key(N_("Battles"), N_("Without links, they are fought in this order."), shown=True),
        "pages": Key(
            N_("Story pages"), N_("Story between battles, with choices, shops and endings."), shown=True
        ),
    },
)
COMPANY = KeyGroup(
    "",
    {
        "company": Key(
            N_("The company"), N_("Those whom the player leads from battle to battle."), shown=True
        ),
        "promotions": Key(
            N_("Promotions"), N_("What the player may hand out after a victory."), "promotion", shown=True
        ),
        "stakes": Key(N_("Stakes"), N_("Injuries, death, loot, a purse and shops."), shown=True),
        "crowns": Key(N_("Crowns"), N_("What the purse starts with."), start=100),
        "injuries": Key(N_("Injuries"), N_("Your own, besides the game's.")),
        "quirks": Key(N_("Quirks"), N_("Your own marks of character for recruits.")),
        "rare": Key(N_("Rare pieces"), N_("Named weapons and armour with a gift."), "rare"),
        "wares": Key(N_("Wares"), N_("What shops draw their stock from."), "item"),
        "recruits": Key(N_("Recruits"), N_("The types that can be hired."), "type"),
        "names": Key(N_("Names"), N_("For recruits."), style="phrases"),
    },
)
WHOLE = KeyGroup(
    "",
    {
        "name": Key(N_("Title"), N_("What the campaign is called."), needed=True),
        "description": Key(N_("In a line"), N_("Shown in the list of campaigns."), "", "lines", True),
        "start": Key(N_("Starts at"), N_("A battle or a page, if not the first battle."), "stop", shown=True),
        "flags": FLAGS._replace(shown=True),
        "difficulties": _DIFFICULTIES._replace(shown=True),
        "wiped_out": Key(N_("If all are dead"), N_("The ending for a company with nobody left."), "stop"),
        "old_order": Key(
            N_("Old order"),
            N_("Its battles before it had branches, for those still playing that version."),
            "stop",
        ),
    },
)
