# shellcheck shell=bash
# Bash completion for nqueens. Options and their values come from the program itself.

_nqueens() {
  local program=$1 current=$2 previous=$3 word command='' choices=''
  local commands='solve list count estimate merge status verify audit discard bench info'
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ -z $command && " $commands " == *" $word "* ]]; then command=$word; fi
  done

  case $previous in
    --checkpoint | --against | --solutions | --save | --board) ;; # file names, by default
    --size) choices='20 24 28 30' ;;
    --symmetry) choices='half-turn quarter-turn' ;;
    --simd) choices=$("$program" info | sed -n 's/^simd *//p') ;;
    --format | --engine)
      choices=$("$program" "${command:-count}" --help | sed -n "s/^ *$previous NAME[^ ]* *//p" | tr -d ,)
      ;;
    *)
      if [[ $current == -* ]]; then
        choices=$("$program" "${command:-solve}" --help | grep -oE -- '--[a-z][a-z-]+' | sort -u)
      elif [[ -z $command ]]; then
        choices=$commands
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _nqueens nqueens
