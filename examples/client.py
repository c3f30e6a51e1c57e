from subprocess import PIPE, Popen

engine = Popen(["backgammon", "--format", "positions"], stdin=PIPE, stdout=PIPE, text=True)

def list_positions(position: list[int], dice: list[int]) -> list[list[int]]:
    assert engine.stdin and engine.stdout
    print(*position, *dice, sep=",", file=engine.stdin, flush=True)
    answer = engine.stdout.readline().strip(".\n")
    return [[int(number) for number in text.split(",")] for text in answer.split(";") if text]

opening = [0, 0, 2, 0, 0, 0, 0, -5, 0, -3, 0, 0, 0, 5, -5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2]
print(len(list_positions(opening, [6, 1])), len(list_positions(opening, [5, 5])))
