"""A picture of 16 by 16 for each game, in the inks of `Canvas.icon`."""

from collections.abc import Mapping

ICONS: Mapping[str, str] = {
    "classic": """
        .....######.....
        ...##yyyyyy##...
        ..#yyyyyyyyyy#..
        .#yyyyyyyyyyyy#.
        .#yyy##yy##yyy#.
        #yyyy##yy##yyyy#
        #yyyy##yy##yyyy#
        #yyyyyyyyyyyyyy#
        #yyyyyyyyyyyyyy#
        #yy#yyyyyyyy#yy#
        #yy##yyyyyy##yy#
        .#yy###yy###yy#.
        .#yyyy####yyyy#.
        ..#yyyyyyyyyy#..
        ...##yyyyyy##...
        .....######.....
    """,
    "backrooms": """
        ################
        #yffffwwwwffffy#
        #yyffffffffffyy#
        #yyyfffwwfffyyy#
        #yyyyffffffyyyy#
        #yyyyyffffyyyyy#
        #yyyyy####yyyyy#
        #yyyyy####yyyyy#
        #yyyyy####yyyyy#
        #yyyyy####yyyyy#
        #yyyyyssssyyyyy#
        #yyyyssssssyyyy#
        #yyyssssssssyyy#
        #yyssssssssssyy#
        #yssssssssssssy#
        ################
    """,
    "explorer": """
        ################
        #wwwwwwwwwsswww#
        #wwwwwwwwwsswww#
        #wwssssswwsswww#
        #wwssssswwsswww#
        #wwssrrwwwwwwyy#
        #wwssrrwwwwwwyy#
        #wwssssssssssww#
        #wwssssssssssww#
        #wwww#wwwwsswww#
        #wwww###wwsswww#
        #wwww#####sswww#
        #wwww###wwsswww#
        #wwww#wwwwsswyy#
        #wwwwwwwwwsswyy#
        ################
    """,
    "cave": """
        ................
        ....########....
        ...#wwrwwrrr#...
        ..#wwrrwrrrrr#..
        .#wwrrwrrrrrrr#.
        #wrrrwrrrrrrrrr#
        ################
        #wrrwrrrrrrrrrr#
        .#wrrwrrrrrrrr#.
        ..#wrwrrrrrrr#..
        ...#wrwrrrrr#...
        ....#wwrrrr#....
        .....#wrrr#.....
        ......#rr#......
        .......##.......
        ................
    """,
    "teapot": """
        ................
        ................
        .......##.......
        ......#yy#......
        .....######.....
        ....#ywyyys#..##
        .############.#y
        #yy#ywyyyyys##y#
        #y##ywyyyyys#yy#
        #y#ywyyyyyyysys#
        #y#ywyyyyyyyss#.
        .##yyyyyyyyys#..
        ..#yyyyyyyyss#..
        ...#ssssssss#...
        ....########....
        ................
    """,
}
