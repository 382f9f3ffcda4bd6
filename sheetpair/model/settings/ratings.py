"""The settings of ratings and the analysis."""

from sheetpair.model.settings.declare import Setting, Topic, one_of, switch, whole


class RatingSettings(Topic, heading="Ratings and analysis"):
    k_factor = Setting(
        "K factor",
        whole(1, 400),
        "32",
        "The most that one game can move a running rating.",
        aliases=("K", "Elo K", "Rating K", "Running K"),
    )
    starting_rating = Setting(
        "Starting rating",
        whole(1, 9999),
        "",
        "Where unrated players start. Default: the average of the known ratings, or 1500.",
    )
    rating_spread = Setting(
        "Rating spread",
        whole(10, 1000),
        "100",
        "For the fit: how far a known rating may typically be from the player's strength.",
    )
    label_spread = Setting(
        "Label spread",
        whole(10, 1000),
        "200",
        "For the fit: how far a player may typically be from the others with that label.",
    )
    unrated_spread = Setting(
        "Unrated spread",
        whole(10, 1000),
        "300",
        "For the fit: how far an unrated player may typically be from the other unrated ones.",
    )
    estimates = Setting(
        "Official estimates",
        one_of("Automatic", "FIDE", "US Chess", "Both", "None"),
        "Automatic",
        "Whose rating change the Ratings sheet estimates. Automatic follows the System, and adds "
        "FIDE where players have a FIDE rating.",
        aliases=("Estimates",),
    )
    us_chess_bonus = Setting(
        "US Chess bonus",
        whole(1, 99),
        "",
        "The threshold B of the US Chess estimate. Default: the one in force on the Date.",
    )
    dual_rated = Setting(
        "Dual rated",
        switch,
        "No",
        "Yes for 30 to 65 minutes a player, where US Chess lowers K above 2200.",
    )
    replays = Setting(
        "Replays", whole(100, 2000), "300", "How often the analysis replays the event."
    )
    follow_player = Setting(
        "Follow player",
        str,
        "",
        "The name or ID whose line stands out in the analysis. Default: the section's leader.",
        aliases=("Highlight", "Highlight player", "Chosen player"),
    )
