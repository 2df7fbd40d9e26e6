"""What the campaign's screens say of a difficulty, an outcome, and a journey as a whole."""

from game.model.campaign import Campaign, Difficulty, Sequel
from game.play.campaign import Journey
from game.words.company import added_text
from game.words.stakes import crowns, item_name
from game.words.translation import N_, _, ngettext, pgettext

_SEATS = {
    "random": N_("Enemies act at random."),
    "recruit": N_("Enemies fight as recruits."),
    "veteran": N_("Enemies fight as veterans."),
    "master": N_("Enemies fight as masters."),
}


def difficulty_text(campaign: Campaign, level: Difficulty) -> str:
    """Its author's words, or else what it does."""
    handicap = campaign.difficulties[level]
    if handicap.description:
        return handicap.description
    adds = added_text(handicap)
    told = [
        _(_SEATS[handicap.seat]) if handicap.seat else "",
        _("Enemies have {share}% of their hit points.").format(share=handicap.hp_percent)
        * (handicap.hp_percent != 100),
        _("Enemies get {changes}.").format(changes=adds) * bool(adds),
    ]
    if level != "normal" and any(
        each.scenarios[level] != each.scenarios["normal"] or each.handicaps[level] != handicap
        for each in campaign.chapters
    ):
        told.append(_("Some battles are changed."))
    return " ".join(filter(None, told)) or _("The battles as their author wrote them.")


def outcome_text(campaign: Campaign, outcome: Sequel) -> str:
    def each(ids: tuple[str, ...], words: str) -> list[str]:
        return [words.format(name=campaign.company[id].profile.name) for id in ids]

    pay = _("You gain {crowns}.") if outcome.pay > 0 else _("You pay {crowns}.")
    told = [
        *each(outcome.join, _("{name} joins the company.")),
        *each(outcome.leave, _("{name} leaves the company.")),
        *each(outcome.die, _("{name} is dead.")),
        pay.format(crowns=crowns(abs(outcome.pay))) * bool(outcome.pay),
        _("For the baggage: {gear}.").format(gear=", ".join(map(item_name, outcome.loot)))
        * bool(outcome.loot),
        _("The injured have time to heal.") * (outcome.heal and campaign.stakes.injuries),
    ]
    return " ".join(filter(None, told))


def tally(journey: Journey) -> str:
    """A message can agree with only one number, so each of the others brings its own phrase."""
    progress = journey.progress
    rounds = sum(each.rounds for each in progress.won.values())
    defeats = sum(each.defeats for each in progress.won.values()) + sum(
        it.how == "lost" for it in progress.trail
    )
    length = ngettext("in {count} round", "in {count} rounds", rounds).format(count=rounds)
    setbacks = (
        ngettext("with {count} defeat", "with {count} defeats", defeats).format(count=defeats)
        if defeats
        else _("with no defeats")
    )
    battles = len(progress.won)
    return ngettext(
        "{count} battle won {in_rounds}, {with_defeats}.",
        "{count} battles won {in_rounds}, {with_defeats}.",
        battles,
    ).format(count=battles, in_rounds=length, with_defeats=setbacks) * bool(battles)


def place_text(journey: Journey) -> str:
    """How far it has come. Where there are branches, nobody knows how many battles are left."""
    campaign = journey.campaign
    if journey.at_the_end:
        return pgettext("campaign", "Won") if campaign.straight and not journey.wiped_out else _("Ended")
    if campaign.straight:
        return _("Battle {number} of {count}").format(number=journey.battle + 1, count=len(campaign.chapters))
    return (journey.page or journey.chapter).name
