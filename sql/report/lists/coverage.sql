-- One row is a shelf: how much of the catalogue it shows, and how much of it changed.
select
    s.shelf,
    s.catalogue_games,
    s.games_shown,
    s.coverage,
    c.new_share,
    c.previous_date
from shelf_coverage as s
left join list_changes as c on s.shelf = c.shelf
order by s.shelf desc;
