//! A program that misbehaves on order, on every system. Its arguments are steps, `VERB` or
//! `VERB:VALUE`, up to `--`; those after it are a checker's or an interactor's.
//! With `PUPPET_OBEYS_STDIN` set and no arguments, the lines of its input are the steps.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

const MIB: usize = 1 << 20;

fn main() {
    let mut args: Vec<String> = env::args().skip(1).collect();
    if args.is_empty() && env::var_os("PUPPET_OBEYS_STDIN").is_some() {
        args.extend(io::stdin().lines().map(Result::unwrap));
    }
    let mut parts = args.split(|arg| arg == "--");
    let (steps, files) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    for step in steps {
        let (verb, value) = step.split_once(':').unwrap_or((step, ""));
        perform(verb, value, files);
    }
}

fn perform(verb: &str, value: &str, files: &[String]) {
    let number = || value.parse::<usize>().unwrap();
    let millis = || Duration::from_millis(number() as u64);
    let mut stdout = io::stdout();
    match verb {
        "say" => println!("{value}"),
        "variable" => println!("{}", env::var(value).unwrap()),
        "mumble" => print!("{value}"),
        "flush" => stdout.flush().unwrap(),
        "binary" => stdout.write_all(b"\xff\xfe\x1b[2J\n").unwrap(),
        "warn" => eprintln!("{value}"),
        "echo" => drop(io::copy(&mut io::stdin(), &mut stdout)),
        "quote" => println!("{:?}", io::read_to_string(io::stdin()).unwrap()),
        "hear" => {
            let line = io::stdin().lines().next().map(Result::unwrap);
            if line.as_deref() != Some(value) {
                eprintln!("wanted {value}, heard {line:?}");
                process::exit(1);
            }
        }
        "ask" => (0..number()).for_each(|n| {
            println!("{n}");
            perform("hear", &n.to_string(), files);
        }),
        "parrot" => io::stdin().lines().for_each(|line| {
            thread::sleep(Duration::from_millis(value.parse().unwrap_or(0)));
            println!("{}", line.unwrap());
        }),
        "show-file" => eprint!("{}", fs::read_to_string(&files[number()]).unwrap()),
        "show-stdin" => drop(io::copy(&mut io::stdin(), &mut io::stderr())),
        "report" => fs::write(&files[1], value).unwrap(),
        "feedback" => fs::write(format!("{}judgemessage.txt", files[2]), value).unwrap(),
        "need-answer" => assert_ne!(fs::read(&files[2]).unwrap(), b""),
        "copy" => {
            let (from, to) = value.split_once('>').unwrap();
            assert!(!fs::exists(to).unwrap(), "the folder is not fresh");
            fs::copy(from, to).unwrap();
        }
        "tally" => {
            let file = fs::File::options().create(true).append(true).open(value);
            file.unwrap().write_all(b"|").unwrap();
        }
        "sleep" => thread::sleep(millis()),
        "spin" => loop {
            black_box(());
        },
        "fill" => drop(black_box(vec![1u8; number() * MIB])),
        "reserve" => drop(black_box(vec![0u8; number() * MIB])),
        // Stops at a gigabyte, so that a broken guard fails a test and not the machine.
        "hoard" => {
            (0..1024).for_each(|_| std::mem::forget(black_box(vec![1u8; MIB])));
            perform("sleep", "60000", files);
        }
        "recurse" => drop(recurse(number() * MIB / 4096)),
        "flood" => loop {
            stdout.write_all(&[b'\n'; 1 << 16]).unwrap();
        },
        "trickle" => {
            println!("{}", "y\n".repeat(MIB));
            perform("spin", "", files);
        }
        "flood-stderr" => (0..number()).for_each(|_| eprint!("{}", "e".repeat(MIB))),
        "panic" => panic!("{value}"),
        "exit" => process::exit(value.parse().unwrap()),
        "abort" => process::abort(),
        // SAFETY: none; the crash is the point.
        "stray" => unsafe { (black_box(8) as *mut u8).write_volatile(1) },
        // Holds a lock for as long as it lives.
        "hold" => {
            let file = fs::File::create(value).unwrap();
            file.lock().unwrap();
            fs::write(format!("{value}.held"), "").unwrap();
            perform("sleep", "60000", files);
        }
        "leave-child" | "leave-daemon" => {
            let mut command = myself(&format!("hold:{value}"));
            #[cfg(unix)]
            if verb == "leave-daemon" {
                std::os::unix::process::CommandExt::process_group(&mut command, 0);
            }
            command.spawn().unwrap();
            while !fs::exists(format!("{value}.held")).unwrap() {
                perform("sleep", "1", files);
            }
        }
        "thread" => thread::spawn(|| ()).join().unwrap(),
        "delegate" => drop(myself(value).status()),
        // The first to get here goes on with the value as a step; later ones do not.
        "once" => {
            let (step, mark) = value.split_once('@').unwrap();
            if fs::File::create_new(mark).is_ok() {
                let (verb, value) = step.split_once(':').unwrap();
                perform(verb, value, files);
            }
        }
        #[cfg(target_os = "linux")]
        "burn" => {
            let used = || {
                let stat = fs::read_to_string("/proc/self/stat").unwrap();
                let ticks = stat
                    .rsplit(')')
                    .next()
                    .unwrap()
                    .split_whitespace()
                    .skip(11)
                    .take(2);
                ticks
                    .map(|ticks| ticks.parse::<usize>().unwrap() * 10)
                    .sum::<usize>()
            };
            while used() < number() {}
        }
        _ => panic!("no step {verb}"),
    }
}

fn myself(step: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(step);
    command
}

#[inline(never)]
fn recurse(pages: usize) -> u8 {
    let mut page = [1u8; 4096];
    black_box(&mut page);
    if pages == 0 {
        0
    } else {
        recurse(pages - 1) ^ black_box(&page)[7]
    }
}
