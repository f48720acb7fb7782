-- Format 1. `raw` is history and is only appended to; `forget` is the one exception.
-- `ops` is what the job keeps about itself, and `results` is what it learned and measured.
-- `cache` can be emptied at any time.
-- An undated row has the day '-infinity', so that it counts for any date.
-- Timestamps are in UTC. A day is the machine's own, or the one that a file gave.
create schema raw;
create schema ops;
create schema results;
create schema cache;

-- One import of a file, or one stored batch of a crawl.
create table raw.loads (
    load_id integer primary key,
    -- games, interactions, survey, aliases; catalogue, igdb, libraries
    kind varchar not null,
    origin varchar not null, -- a file's name, or a service
    fingerprint varchar, -- of a file's bytes and how it was read
    as_of date,
    loaded_at timestamp not null,
    rows_read bigint,
    rows_rejected bigint,
    leans_on integer[] -- earlier loads whose rows this one repeated, and so did not store
);

create table raw.undone_loads (
    load_id integer primary key,
    undone_at timestamp not null
);

-- What one source said of a game on one day. NULL is "no news", and keeps the earlier value.
create table raw.games (
    load_id integer not null,
    source varchar not null, -- file, steam, igdb
    game_id varchar not null, -- the user's own, steam:620 or igdb:72
    day date not null,
    name varchar,
    type varchar,
    parent_id varchar,
    release_date date,
    description varchar,
    tags varchar[],
    tag_weights float[], -- beside `tags`, on any scale
    genres varchar[],
    categories varchar[],
    developers varchar[],
    publishers varchar[],
    franchises varchar[],
    platforms varchar[],
    content_descriptors varchar[],
    review_count integer,
    review_positive float, -- a share, 0 to 1
    price_cents integer,
    is_adult boolean,
    is_available boolean,
    is_coming_soon boolean
);

-- A change in what a player has. NULL hours or liked is "unknown", and keeps the earlier value.
create table raw.interactions (
    load_id integer not null,
    -- event, favourite; and the three that are whole lists: snapshot (a file), library, wishlist
    kind varchar not null,
    player_id varchar not null, -- the user's own, or steam:76561197960287930
    game_id varchar not null, -- as in raw.games, or title:Portal 2 with the title as it was given
    day date not null,
    hours float,
    liked boolean,
    present boolean not null -- false once a game has left a whole list
);

-- A day on which a player's whole list was seen. A crawl notes only the first: see ops.roster.
create table raw.snapshots (
    load_id integer not null,
    kind varchar not null,
    player_id varchar not null,
    day date not null
);

create table raw.answers (
    load_id integer not null,
    player_id varchar not null,
    question varchar not null,
    day date not null,
    value float not null, -- from -2 to 2
    scale_low integer, -- the scale as it was asked, by which a later wave is read
    scale_high integer
);

-- Two ids for one person or game: the user's own (or IGDB's), and Steam's.
create table raw.player_links (
    load_id integer not null,
    player_id varchar not null,
    steam_id varchar not null
);

create table raw.game_links (
    load_id integer not null,
    game_id varchar not null,
    steam_id varchar not null
);

-- The user's word on which game a title means. A NULL game makes it a game of its own.
create table raw.aliases (
    load_id integer not null,
    title varchar not null, -- as it was given
    game_id varchar
);

-- Salted digests of the ids of players who were forgotten.
create table ops.forgotten (
    salt varchar not null,
    digest varchar primary key
);

create table ops.runs (
    run_id varchar primary key,
    flow varchar not null,
    status varchar not null, -- running, success, degraded, blocked, failed, interrupted
    run_date date not null,
    model varchar,
    started_at timestamp not null,
    finished_at timestamp,
    message varchar,
    is_open boolean not null -- its process has not yet said its last word
);

-- Sizes and accuracy, for the next night's checks to compare with.
create table ops.run_measures (
    run_id varchar not null,
    name varchar not null,
    value double not null
);

create table ops.run_steps (
    run_id varchar not null,
    step varchar not null,
    started_at timestamp not null,
    seconds double not null
);

create table ops.run_checks (
    run_id varchar not null,
    name varchar not null,
    is_blocking boolean not null,
    problem varchar -- NULL if it passed
);

-- The Steam accounts to crawl.
create table ops.roster (
    player_id varchar primary key, -- steam:76561197960287930
    added_at timestamp not null,
    crawled_at timestamp, -- the last answer of any kind, or a second failure in a row
    last_seen date, -- the last day on which the library was visible
    visibility varchar, -- public, hidden playtime, private
    wishlist_day date, -- the last day on which Steam answered for the wishlist
    failures integer not null default 0, -- in a row
    is_due boolean not null default false -- has yet to have a turn in the crawl under way
);

-- The Steam apps whose details are fetched: those in the store's list or in someone's library.
create table ops.steam_apps (
    appid bigint primary key,
    name varchar,
    listed_on date, -- the last day on which the store's list had it
    last_modified bigint, -- as that list gave it
    fetched_on date,
    is_due boolean not null -- new or changed since it was fetched
);

-- Calls made to Steam on a day (UTC). They are entered before they are made.
create table ops.steam_calls (
    day date primary key,
    calls integer not null
);

-- How far a crawl has come.
create table ops.cursors (
    name varchar primary key,
    value bigint not null
);

-- A model's tuned config, with the trials behind it.
create table results.tunings (
    model varchar not null,
    data_date date not null,
    tuned_at timestamp not null,
    asked varchar not null, -- the user's settings for the model, as JSON
    outline varchar not null, -- how much of each kind of data there was, as JSON
    config varchar not null,
    trials varchar not null
);

-- Lists as published, for a fixed and bounded panel of players, to be scored later.
create table results.panel_lists (
    run_id varchar not null,
    run_date date not null,
    model varchar not null, -- `published`, or `popularity` for the same players on the same day
    player_id varchar not null,
    is_known boolean not null, -- had a like on that day
    shelf varchar not null,
    game_ids varchar[] not null
);

create table results.metrics (
    run_id varchar not null,
    run_date date not null,
    protocol varchar not null, -- cold-start, masked, temporal
    setting integer not null,
    model varchar not null,
    metric varchar not null,
    slice varchar not null, -- `all`, `other series`, or a band of library size or popularity
    cutoff_date date, -- NULL where folds or cut-offs are pooled
    horizon_days integer,
    is_published boolean not null default false, -- of the panel's real lists, not of a backtest
    value double not null,
    ci_low double,
    ci_high double,
    lift double, -- the paired difference from popularity
    lift_low double,
    lift_high double,
    players integer not null,
    note varchar
);

-- History up to `cache.checkpoint`, folded to a row a holding; see staging/macros.sql.
create table cache.holdings (
    kind varchar not null,
    player_id varchar not null,
    game_id varchar,
    first_day date,
    first_liked_day date,
    hours_mark hugeint,
    liked_mark bigint,
    present_mark bigint not null
);

create table cache.checkpoint (
    load_id integer not null,
    day date not null
);
