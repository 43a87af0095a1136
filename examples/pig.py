"""The whole game of Pig, for 2 to 10 players. Run it with: python pig.py"""

import random

GOAL = 100


def wants_to_roll():
    answer = ""
    while answer != "r" and answer != "h":
        answer = input("Roll or Hold? (r/h): ").strip().lower()
    return answer == "r"


def play_turn(name, banked):
    turn = 0
    while banked + turn < GOAL and wants_to_roll():
        die = random.randint(1, 6)
        if die == 1:
            print(name, "rolls 1. Bust!")
            return banked
        turn = turn + die
        print(name, "rolls", die, "- this turn:", turn)
    return banked + turn


def ask_how_many():
    while True:
        answer = input("How many players? (2 to 10): ").strip()
        if answer.isdecimal() and 2 <= int(answer) <= 10:
            return int(answer)
        print("Please type a whole number from 2 to 10.")


def play_game(players):
    scores = [0] * players
    seat = 0
    while True:
        name = "Player " + str(seat + 1)
        print()
        print(name, "has", scores[seat], "banked.")
        scores[seat] = play_turn(name, scores[seat])
        if scores[seat] >= GOAL:
            print(name, "wins with", scores[seat], "points!")
            return
        seat = (seat + 1) % players


play_game(ask_how_many())
