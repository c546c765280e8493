"""Compares a study with Optuna's TPE, which gets twice the runs and spends every seed on every trial.

    pip install optuna
    cargo build --release -p cpw-tune --example versus_tpe
    python3 tune/examples/versus_tpe/compare.py target/release/examples/versus_tpe

Prints the mean regret of each side's answer in percent, with its 95% interval. Lower is better.
"""
import argparse, math, statistics, subprocess

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("program")
parser.add_argument("--problems", nargs="+", default="bowl valley ripples cliff many annealer".split())
parser.add_argument("--repeats", type=int, default=30)
parser.add_argument("--first", type=int, default=0, help="the number of the first repeat")
parser.add_argument("--runs", type=int, default=500, help="the study's budget")
parser.add_argument("--seeds", type=int, nargs="*", default=[10, 20], help="for each trial of TPE")
options = parser.parse_args()
server = subprocess.Popen([options.program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(*words):
    print(*words, file=server.stdin, flush=True)
    return server.stdout.readline().split()


def tpe(problem, ranges, defaults, first, seeds):
    """Starts from the defaults, and maximises the mean logarithm of the score, so seeds weigh alike."""
    import optuna
    optuna.logging.set_verbosity(optuna.logging.ERROR)

    def suggest(trial, name, text):
        low, high = text.removesuffix(":log").split("..=")
        kind, method = (float, trial.suggest_float) if "." in low else (int, trial.suggest_int)
        return method(name, kind(low), kind(high), log=text.endswith(":log"))

    def objective(trial):
        setting = [suggest(trial, str(index), text) for index, text in enumerate(ranges)]
        return statistics.fmean(math.log1p(float(score)) for score in ask("scores", problem, first, seeds, *setting))

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=first))
    study.enqueue_trial({str(i): (float if "." in text.split("..=")[0] else int)(value)
                         for i, (text, value) in enumerate(zip(ranges, defaults))})
    study.optimize(objective, n_trials=2 * options.runs // seeds)
    return [study.best_params[str(index)] for index in range(len(ranges))]


def summary(problem, search):
    firsts = [(options.first + repeat) * 10**6 for repeat in range(options.repeats)]
    regrets = [float(ask("regret", problem, *search(first))[0]) for first in firsts]
    reach = 2.05 * statistics.stdev(regrets) / math.sqrt(len(regrets))
    return f"{statistics.fmean(regrets):.3f} ± {reach:.3f}"


for problem in options.problems:
    space = ask("space", problem)
    ranges, defaults = space[:len(space) // 2], space[len(space) // 2:]
    cells = [f"{problem:9} defaults {float(ask('regret', problem, *defaults)[0]):6.3f}",
             "study " + summary(problem, lambda first: ask("tune", problem, first, options.runs))]
    for seeds in options.seeds:
        cells.append(f"TPE, {seeds} seeds " + summary(problem, lambda first: tpe(problem, ranges, defaults, first, seeds)))
    print(*cells, sep="   ", flush=True)
