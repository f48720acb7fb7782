-- One row of work.lists is a place on a player's shelf, in order.
create or replace temp type shelf_name as enum ('top_picks', 'new_games'); -- noqa: PRS
create or replace temp type model_name as enum (select unnest(getvariable('model_names')));

create or replace table work.lists as
select
    * replace (
        -- A shard has their positions in these lists.
        (getvariable('shelves')::shelf_name[])[shelf + 1] as shelf,
        (getvariable('fitted_models')::model_name[])[model + 1] as model
    )
from shards;

-- One row of work.shelf_games is a game that may stand on a shelf.
create or replace table work.shelf_games as
select * from stock;
