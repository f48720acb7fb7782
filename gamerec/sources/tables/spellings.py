"""What people call the columns of interactions and of games, in files and in data frames."""

from gamerec.sources.tables import ids
from gamerec.sources.tables.headers import Spellings

INTERACTIONS: Spellings = {
    **ids.PLAYER_SPELLINGS,
    "game_id": ids.GAME_SPELLINGS,
    "appid": ids.APP_SPELLINGS,
    "game": ["gametitle gamename", "title itemname productname appname", "name item product"],
    "hours": ["hoursplayed playtimehours playtimeh hoursonrecord totalhours playhours hoursh hrs"],
    "minutes": [
        "playtimeforever authorplaytimeforever minutesplayed playtimeminutes playtimemin mins"
    ],
    "date": [
        "day timestamp datetime",
        "purchasedate purchasedat orderdate orderedat playedat dateplayed eventdate posted",
        "createdat",
    ],
    "liked": ["like likes isliked recommend recommended isrecommended votedup thumbsup"],
}
NO_UNIT: Spellings = {"playtime": ["timeplayed totalplaytime"]}

LISTS: Spellings = {
    "tags": ["tag usertags steamtags steamspytags populartags"],
    "genres": ["genre"],
    "categories": ["category"],
    "developers": ["developer studio studios"],
    "publishers": ["publisher"],
    "franchises": ["franchise series"],
    "platforms": ["platform"],
    "content_descriptors": [],
}
GAMES: Spellings = {
    "appid": ids.APP_SPELLINGS,
    "game_id": [*ids.GAME_SPELLINGS, "id"],
    "name": ["gamename gametitle appname", "title", "game productname"],
    "type": ["apptype"],
    "release_date": ["released release datereleased launchdate", "releaseyear year"],
    "description": ["shortdescription", "summary about aboutthegame", "detaileddescription"],
    **LISTS,
    "parent_id": ["parentgameid"],
    "parent_appid": [],
    "review_count": ["reviewscount numreviews totalreviews"],
    "review_positive": [],
    "price_cents": [],
    "price": [],
    "is_adult": ["adult"],
    "is_available": ["available"],
    "is_coming_soon": ["comingsoon"],
}
