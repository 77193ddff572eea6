# Sends its argument as a frame, on the descriptor to which harness.sh has moved number 3.
assize_send() {
  local LC_ALL=C length
  local frame=${1:0:2000}
  builtin printf -v length '\\x%02x\\x%02x\\x00\\x00' $((${#frame} & 255)) $((${#frame} >> 8))
  builtin printf "$length%s" "$frame" >&213
}
