# The repository is its own tap: brew tap local/spoor "$PWD" && brew install --HEAD spoor
class Spoor < Formula
  desc "Explore Android apps, take over at any step, and replay every path"
  license "GPL-3.0-or-later"
  head "file://#{File.expand_path("..", __dir__)}", using: :git

  depends_on "autoconf" => :build
  depends_on "automake" => :build
  depends_on "pkgconf" => :build
  depends_on "chafa"
  depends_on "curl"
  depends_on "glib"
  depends_on "jansson"
  depends_on "libpng"
  depends_on "libzip"
  depends_on "ncurses"
  depends_on "qrencode"
  depends_on "readline"
  depends_on "sqlite"

  uses_from_macos "libxml2"

  def install
    system "autoreconf", "--install"
    system "./configure", *std_configure_args
    system "make", "install", "bashcompletiondir=#{bash_completion}"
  end

  def caveats
    "A real phone needs adb: brew install --cask android-platform-tools"
  end

  test do
    result = shell_output("#{bin}/spoor explore com.example.chat -s sim: --steps 3 --seed 1 --json --library test.db")
    assert_equal 3, JSON.parse(result)["steps"]
  end
end
