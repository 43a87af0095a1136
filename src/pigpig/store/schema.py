"""The database's tables. `MIGRATIONS[n]` takes a file from format version n to n + 1.

A released migration never changes: add another.
"""

APPLICATION_ID = 0x50494721  # "PIG!"

MIGRATIONS = [
    [
        # `setup` and the events are the game. The columns from `seq` to `challenger` index them,
        # so that a long history is listed without replaying it, and change with every event in
        # the same transaction.
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            owner TEXT NOT NULL,
            started TEXT NOT NULL,
            touched REAL NOT NULL,
            setup TEXT NOT NULL,
            seq INTEGER NOT NULL,
            players TEXT NOT NULL,
            scores TEXT NOT NULL,
            winner INTEGER,
            rules TEXT NOT NULL,
            source TEXT NOT NULL,
            level INTEGER,
            challenger TEXT,
            stars INTEGER
        )""",
        "CREATE INDEX unfinished ON games (owner, touched) WHERE winner IS NULL",
        """CREATE INDEX ladder ON games (owner, challenger, level, stars)
            WHERE stars IS NOT NULL""",
        "CREATE INDEX challenges ON games (owner, number) WHERE level IS NOT NULL",
        """CREATE TABLE events (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seq INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (game, seq)
        ) WITHOUT ROWID""",
        # A table in the browser: who holds which seat, and the game now being played there.
        """CREATE TABLE rooms (
            code TEXT PRIMARY KEY,
            game TEXT REFERENCES games (id) ON DELETE CASCADE,
            shared INTEGER NOT NULL,
            touched REAL NOT NULL,
            body TEXT NOT NULL
        )""",
        "CREATE INDEX room_of_game ON rooms (game)",
    ],
    [
        "CREATE INDEX finished ON games (owner, touched) WHERE winner IS NOT NULL",
        "CREATE INDEX challengers ON games (owner, challenger) WHERE level IS NOT NULL",
        """CREATE TABLE players (
            owner TEXT NOT NULL,
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            pig INTEGER NOT NULL,
            chosen REAL NOT NULL,
            PRIMARY KEY (owner, key)
        ) WITHOUT ROWID""",
        # The shared rooms in which each browser has a seat now.
        """CREATE TABLE guests (
            owner TEXT NOT NULL,
            room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
            PRIMARY KEY (owner, room)
        ) WITHOUT ROWID""",
        "CREATE INDEX guests_of_room ON guests (room)",
        # The games in which each browser has had a seat, and every seat's pig. It outlives rooms.
        """CREATE TABLE attended (
            owner TEXT NOT NULL,
            game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            shared INTEGER NOT NULL,
            pigs TEXT NOT NULL,
            PRIMARY KEY (owner, game)
        ) WITHOUT ROWID""",
        "CREATE INDEX attended_game ON attended (game)",
        "CREATE INDEX visited ON attended (owner, shared) WHERE shared",
        # All-together games, kept as `games` keeps the others. `follows` is the number of the
        # latest of those when this one was stored. One class's games make one lesson.
        """CREATE TABLE together (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            owner TEXT NOT NULL,
            class TEXT NOT NULL,
            follows INTEGER NOT NULL,
            started TEXT NOT NULL,
            touched REAL NOT NULL,
            setup TEXT NOT NULL,
            seq INTEGER NOT NULL,
            players TEXT NOT NULL,
            scores TEXT NOT NULL,
            winners TEXT NOT NULL,
            rules TEXT NOT NULL,
            source TEXT NOT NULL
        )""",
        "CREATE INDEX classes ON together (owner, class)",
        """CREATE TABLE together_events (
            game INTEGER NOT NULL REFERENCES together ON DELETE CASCADE,
            seq INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (game, seq)
        ) WITHOUT ROWID""",
        # Each seat's latest choice in an all-together room, which waits for the next roll.
        """CREATE TABLE choices (
            room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            roll INTEGER NOT NULL,
            move TEXT NOT NULL,
            PRIMARY KEY (room, seat)
        ) WITHOUT ROWID""",
        # An import gives its owner a copy of a game that another owner has here. `twin` names that
        # one, and the history lists only it.
        "ALTER TABLE games ADD COLUMN twin TEXT REFERENCES games (id) ON DELETE SET NULL",
        "ALTER TABLE together ADD COLUMN twin TEXT REFERENCES together (id) ON DELETE SET NULL",
        "CREATE INDEX twins ON games (twin) WHERE twin IS NOT NULL",
        # The date of a daily game. Its player is the `challenger`.
        "ALTER TABLE games ADD COLUMN daily TEXT",
        "CREATE INDEX dailies ON games (owner, challenger, daily) WHERE daily IS NOT NULL",
        "CREATE INDEX line_ups ON games (owner, players, started) WHERE winner IS NOT NULL",
        # What a review found after `seq` events. It can always be worked out again.
        """CREATE TABLE findings (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            seq INTEGER NOT NULL,
            body TEXT NOT NULL
        )""",
        # Runs of puzzles. The rules and the seed fix the puzzles, and a player has one try at them.
        """CREATE TABLE runs (
            owner TEXT NOT NULL,
            key TEXT NOT NULL,
            rules TEXT NOT NULL,
            seed TEXT NOT NULL,
            name TEXT NOT NULL,
            started TEXT NOT NULL,
            solved INTEGER NOT NULL,
            over INTEGER NOT NULL,
            PRIMARY KEY (owner, key, rules, seed)
        ) WITHOUT ROWID""",
    ],
    [
        # The dice that each player has made, with their faces as `--die` takes them.
        """CREATE TABLE kept_dice (
            owner TEXT NOT NULL,
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            faces TEXT NOT NULL,
            PRIMARY KEY (owner, key, faces)
        )""",
        # Each player's bot in the workshop, as they typed it, and how many steps they have done.
        """CREATE TABLE workshops (
            owner TEXT NOT NULL,
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            code TEXT NOT NULL,
            done INTEGER NOT NULL,
            PRIMARY KEY (owner, key)
        )""",
        # Runs of the adventure, kept as `together` keeps its games. `key` is the player's, and
        # `origin` is what a run is known by in a backup.
        """CREATE TABLE adventures (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            owner TEXT NOT NULL,
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            origin TEXT NOT NULL,
            follows INTEGER NOT NULL,
            started TEXT NOT NULL,
            touched REAL NOT NULL,
            setup TEXT NOT NULL,
            seq INTEGER NOT NULL,
            scores TEXT NOT NULL,
            winner INTEGER,
            source TEXT NOT NULL
        )""",
        "CREATE INDEX adventurers ON adventures (owner, key, touched)",
        "CREATE INDEX origins ON adventures (origin)",
        """CREATE TABLE adventure_events (
            run INTEGER NOT NULL REFERENCES adventures ON DELETE CASCADE,
            seq INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (run, seq)
        ) WITHOUT ROWID""",
        # The code that an idle room last gave up. With a seat's token, it still leads there.
        "ALTER TABLE rooms ADD COLUMN former TEXT",
        "CREATE INDEX former_codes ON rooms (former) WHERE former IS NOT NULL",
    ],
]
