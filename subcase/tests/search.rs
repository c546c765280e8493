//! Made-up problems whose sub-cases are known, solved by simulated programs with known bugs.

use cpw_subcase::{Part, Run, Solution, Unread, failing_part, unread};
use fastrand::Rng;

/// A sub-case with this number in it meets the bug.
const TRAP: i64 = 77;

type Step<T> = Result<T, String>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reader {
    /// Takes a token at a time, and fails at an early end.
    Tokens,
    /// The same, after taking in all its input as UTF-8.
    AllAtOnce,
    /// Gives 0 for whatever is missing or malformed, as C++'s `cin` does.
    Lenient,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Sum,
    Labelled,
    YesNo,
    LineForEach,
    YesAndList,
    CountAndList,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    WrongValue,
    OtherBranch,
    Silent,
    ExtraLine,
    Leak,
    Crash,
    CrashWhileReading,
    EarlyReturn,
}

#[derive(Clone, Copy, Debug)]
struct Program {
    reader: Reader,
    form: Form,
    bug: Bug,
    runs: usize,
}

fn spaced(list: &[i64], gap: &str) -> String {
    Vec::from_iter(list.iter().map(i64::to_string)).join(gap)
}

impl Program {
    fn new(reader: Reader, form: Form, bug: Bug) -> Self {
        Self {
            reader,
            form,
            bug,
            runs: 0,
        }
    }

    fn answer(&self, number: i64, list: &[i64], is_flipped: bool) -> String {
        let sum: i64 = list.iter().sum();
        let is_even = (sum % 2 == 0) != is_flipped;
        match self.form {
            Form::Sum => format!("{sum}\n"),
            Form::Labelled => format!("Case #{number}: {sum}\n"),
            Form::YesNo => format!("{}\n", if is_even { "YES" } else { "NO" }),
            Form::LineForEach => spaced(list, "\n") + "\n",
            Form::YesAndList if is_even => format!("YES\n{}\n", spaced(list, " ")),
            Form::YesAndList => "NO\n".into(),
            Form::CountAndList if is_even => format!("{}\n{}\n", list.len(), spaced(list, " ")),
            Form::CountAndList => "-1\n".into(),
        }
    }

    fn play(&self, input: &[u8], run: &mut Run) -> Step<()> {
        if self.reader == Reader::AllAtOnce {
            str::from_utf8(input).map_err(|_| "invalid UTF-8")?;
        }
        let text = String::from_utf8_lossy(input);
        let mut tokens = text.split_whitespace();
        let mut read = || match tokens.next().map(str::parse::<i64>) {
            Some(Ok(value)) => Ok(value),
            _ if self.reader == Reader::Lenient => Ok(0),
            Some(Err(_)) => Err("not a number".to_owned()),
            None => Err("the input has ended".to_owned()),
        };
        let mut carried = 0;
        for number in 1..=read()? {
            let length = read()?;
            if self.bug == Bug::EarlyReturn && length == 1 {
                run.stdout.extend(self.answer(number, &[2], false).bytes());
                continue;
            }
            let mut list = Vec::new();
            for _ in 0..length {
                list.push(read()?);
                if self.bug == Bug::CrashWhileReading && list.contains(&TRAP) {
                    return Err("trapped".into());
                }
            }
            run.stderr += &format!("list {}\n", spaced(&list, " "));
            let bug = Some(self.bug).filter(|_| list.contains(&TRAP));
            if let Some(last) = list.last_mut() {
                *last += carried + i64::from(bug == Some(Bug::WrongValue));
            }
            let answer = self.answer(number, &list, bug == Some(Bug::OtherBranch));
            match bug {
                Some(Bug::Crash) => return Err("trapped".into()),
                Some(Bug::Silent) => {}
                Some(Bug::ExtraLine) => run.stdout.extend((answer + "1\n").bytes()),
                _ => run.stdout.extend(answer.bytes()),
            }
            carried += i64::from(bug == Some(Bug::Leak));
        }
        Ok(())
    }
}

impl Solution for Program {
    fn run(&mut self, input: &[u8]) -> Option<Run> {
        self.runs += 1;
        let mut run = Run::default();
        run.failure = self.play(input, &mut run).err();
        run.stderr_bytes = run.stderr.len() as u64;
        Some(run)
    }

    fn first_difference(&mut self, answer: &[u8], output: &[u8]) -> Option<usize> {
        let [answer, output] = [answer, output].map(|text| words(text));
        let matching = answer.iter().zip(&output).take_while(|(a, b)| a == b);
        (answer != output).then(|| matching.count())
    }
}

fn words(text: &[u8]) -> Vec<&str> {
    str::from_utf8(text).unwrap().split_whitespace().collect()
}

#[derive(Clone, Copy, Debug)]
enum Layout {
    TwoLines,
    /// A line for each number, so that the first line counts the others.
    Column,
    /// Two numbers to a line, so that only a reader can tell where a sub-case ends.
    Pairs,
}

fn input(lists: &[Vec<i64>], layout: Layout) -> Vec<u8> {
    let width = [usize::MAX, 1, 2][layout as usize];
    let mut text = format!("{}\n", lists.len());
    for list in lists {
        text += &format!("{}\n", list.len());
        text.extend(list.chunks(width).map(|row| spaced(row, " ") + "\n"));
    }
    text.into_bytes()
}

fn right(program: &Program, input: &[u8]) -> Vec<u8> {
    let mut model = Program::new(Reader::Tokens, program.form, Bug::None);
    model.run(input).unwrap().stdout
}

fn fails(program: &mut Program, input: &[u8]) -> bool {
    let run = program.run(input).unwrap();
    run.failure.is_some() || words(&run.stdout) != words(&right(program, input))
}

fn search(program: &mut Program, input: &[u8]) -> Option<Part> {
    let answer = right(program, input);
    failing_part(program, input, Some(&answer))
}

fn lists(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    let list = |_| Vec::from_iter((0..rng.usize(1..=4)).map(|_| rng.i64(1..=9)));
    (0..count).map(list).collect()
}

#[test]
fn what_is_found_is_right_and_most_is_found() {
    use {Bug::*, Form::*};
    let mut rng = Rng::with_seed(1);
    let bugs = [
        WrongValue,
        OtherBranch,
        Silent,
        ExtraLine,
        Leak,
        Crash,
        CrashWhileReading,
        EarlyReturn,
    ];
    let forms = [Sum, Labelled, YesNo, LineForEach, YesAndList, CountAndList];
    let layouts = [Layout::TwoLines, Layout::Column, Layout::Pairs];
    let readers = [Reader::Tokens, Reader::AllAtOnce, Reader::Lenient];
    let (mut due, mut found, mut wrong) = ([0; 8], [0; 8], Vec::new());
    for round in 0..3000 {
        let (reader, form) = (rng.choice(readers).unwrap(), rng.choice(forms).unwrap());
        let mut program = Program::new(reader, form, bugs[round % 8]);
        let (count, layout) = (rng.usize(2..=12), rng.choice(layouts).unwrap());
        let mut lists = lists(&mut rng, count);
        for _ in 0..rng.choice([1, 1, 2, 3]).unwrap() {
            let list = &mut lists[rng.usize(..count)];
            let at = rng.usize(..list.len());
            list[at] = TRAP;
        }
        let text = input(&lists, layout);
        // A solution that loses its place, yet ends on the last token, has read a valid input of
        // another form. Only the input's own form can give that away.
        let is_hopeless = program.bug == EarlyReturn
            && matches!(layout, Layout::Pairs)
            && program.run(&text).unwrap().failure.is_none()
            && unread(&mut program, &text).is_none();
        if is_hopeless || !fails(&mut program, &text) {
            continue;
        }
        due[round % 8] += usize::from(reader != Reader::Lenient);
        let Some(part) = search(&mut program, &text) else {
            continue;
        };
        found[round % 8] += usize::from(reader != Reader::Lenient);
        let alone = input(&lists[part.number - 1..part.number], layout);
        let first = (1..=count).find(|&count| fails(&mut program, &input(&lists[..count], layout)));
        let failing = part.failing();
        let is_answer = |example: &cpw_subcase::Example| {
            (example.expected.as_ref()).is_none_or(|text| *text == right(&program, &example.input))
        };
        let is_right = part.alone.input == alone
            && is_answer(&part.alone)
            && is_answer(failing)
            && (first == Some(part.number) || program.bug == EarlyReturn)
            && part.fails_alone() == fails(&mut program, &alone)
            && fails(&mut program, &failing.input);
        if !is_right {
            let shown = words(&part.alone.input).join(" ");
            wrong.push(format!(
                "{program:?} {layout:?} {lists:?}: {} {shown}",
                part.number
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    for (index, percent) in [95, 95, 65, 85, 95, 75, 75].into_iter().enumerate() {
        let bug = bugs[index];
        assert!(
            100 * found[index] >= percent * due[index],
            "{bug:?}: {found:?} of {due:?}"
        );
    }
}

#[test]
fn one_of_many_thousands_takes_few_runs_and_has_only_its_own_stderr() {
    let mut lists = lists(&mut Rng::with_seed(2), 20_000);
    lists[7340] = vec![5, TRAP];
    for (layout, most_runs) in [(Layout::Column, 30), (Layout::Pairs, 60)] {
        let mut program = Program::new(Reader::Tokens, Form::LineForEach, Bug::WrongValue);
        let part = search(&mut program, &input(&lists, layout)).unwrap();
        assert_eq!((part.number, part.count), (7341, 20_000));
        assert_eq!(words(&part.alone.input), ["1", "2", "5", "77"]);
        assert_eq!(part.alone.expected.unwrap(), b"5\n77\n");
        assert_eq!(
            (&part.actual[..], &*part.stderr),
            (&b"5\n78\n"[..], "list 5 77\n")
        );
        assert!(program.runs <= most_runs, "{}", program.runs);
    }
}

#[test]
fn leaked_state_comes_with_the_sub_case_before_it() {
    let lists = [vec![1], vec![TRAP], vec![3, 4], vec![5]];
    let mut program = Program::new(Reader::Tokens, Form::Labelled, Bug::Leak);
    let part = search(&mut program, &input(&lists, Layout::TwoLines)).unwrap();
    assert_eq!((part.number, &*part.stderr), (3, "list 3 4\n"));
    assert_eq!(part.actual, b"Case #1: 8\n");
    let both = part.with_earlier.unwrap();
    assert_eq!(both.input, b"2\n1\n77\n2\n3 4\n");
    assert_eq!(both.expected.unwrap(), b"Case #1: 77\nCase #2: 7\n");
}

/// A program whose input is one list, with its length first and a number on each line.
struct OnList(fn(&[i64]) -> Step<Vec<i64>>);

impl Solution for OnList {
    fn run(&mut self, input: &[u8]) -> Option<Run> {
        let text = String::from_utf8_lossy(input);
        let numbers = Vec::from_iter(text.split_whitespace().map_while(|word| word.parse().ok()));
        let list = numbers.get(1..=numbers[0] as usize);
        let output = list.ok_or("too few numbers".to_owned()).and_then(self.0);
        Some(Run {
            stdout: output
                .iter()
                .flat_map(|list| spaced(list, "\n").into_bytes())
                .collect(),
            failure: output.err(),
            ..Run::default()
        })
    }

    fn first_difference(&mut self, answer: &[u8], output: &[u8]) -> Option<usize> {
        Program::new(Reader::Tokens, Form::Sum, Bug::None).first_difference(answer, output)
    }
}

#[test]
fn a_list_after_its_length_is_not_taken_for_sub_cases() {
    // The answer is the largest number so far.
    let (input, answer) = (b"4\n3\n8\n5\n2\n", b"3\n8\n8\n8\n");
    let programs: [fn(&[i64]) -> _; 3] = [
        |_| Err("not written yet".to_owned()),
        |list| Ok(list.iter().rev().copied().collect()),
        |list| {
            Ok((0..list.len())
                .map(|at| list[at].max(list[at.max(1) - 1]))
                .collect())
        },
    ];
    for program in programs {
        assert_eq!(
            failing_part(&mut OnList(program), input, Some(answer)),
            None
        );
    }
}

#[test]
fn unread_input_is_counted_and_input_that_changes_nothing_is_not() {
    let text = b"2\n1\n1\n3\n4 5 6\n";
    for reader in [Reader::Tokens, Reader::AllAtOnce] {
        let mut hasty = Program::new(reader, Form::Sum, Bug::EarlyReturn);
        assert_eq!(
            unread(&mut hasty, text),
            Some(Unread { line: 4, tokens: 4 })
        );
        let mut sound = Program::new(reader, Form::Sum, Bug::None);
        assert_eq!((unread(&mut sound, text), sound.runs), (None, 1));
    }
    let mut lenient = Program::new(Reader::Lenient, Form::YesNo, Bug::None);
    assert_eq!(unread(&mut lenient, text), None);
}

#[test]
fn lines_that_divide_evenly_by_chance_do_not_decide_where_a_crash_ends() {
    // Each half has four lines, and the second half starts like a sub-case.
    let text = b"2\n3\n77 5\n6\n3\n1\n9\n\n4\n";
    let mut program = Program::new(Reader::Tokens, Form::Sum, Bug::Crash);
    let part = failing_part(&mut program, text, None);
    assert!(part.is_none_or(|part| words(&part.alone.input) == ["1", "3", "77", "5", "6"]));
}
