"""Ranks one shard of the players. It needs only files, so it can run on any worker."""

from pathlib import Path
from uuid import uuid4

import pyarrow as pa
import pyarrow.parquet as pq

from gamerec.flows.handover import load
from gamerec.ranking.blas import one_blas_thread
from gamerec.recommender import Recommender

# Fixed, so that the lists do not depend on the machine.
SHARD_PLAYERS = 25_000


@one_blas_thread()
def rank_shard(data_file: Path, model_file: Path, first: int, folder: Path) -> Path:
    recommender: Recommender = load(model_file)
    players = load(data_file).players.take(slice(first, first + SHARD_PLAYERS))
    places = recommender.recommend(players)
    table = pa.table(
        {
            "player_key": places["player"] + first,
            "shelf": places["shelf"],
            "rank": places["rank"],
            "game_key": places["game"],
            "score": places["score"],
            "model": places["model"],
            "reason": places["reason"],
            "subject": places["subject"],
        }
    )
    # A worker that dies is replaced by another, which must not find half a file.
    draft = folder / f"{uuid4()}.draft"
    pq.write_table(table, draft, compression="none", use_dictionary=False, write_statistics=False)
    return draft.replace(folder / f"{first:012}.parquet")
