package io.shardsmith.admin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLinesTest {
  private final Login login = new Login();

  @Test
  void repeatsTheLoginAsTextForTheShell() {
    login.urls = List.of("jdbc:postgresql://db1/shop?user=me&ssl=true");
    login.passwordFile = Path.of("o'neil $HOME");

    assertThat(new CommandLines(login).of("salt", "--token=-1"))
        .isEqualTo(
            "  shardsmith salt --token=-1 '--url=jdbc:postgresql://db1/shop?user=me&ssl=true'"
                + " '--password-file=o'\\''neil $HOME'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"?password=", ";PASSWORD=", "?a=b&sslpassword=", "?password1=", "?pwd ="})
  void leavesOutAUrlThatHoldsASecret(String option) {
    login.urls =
        List.of("jdbc:mariadb://db1/shop", "jdbc:mariadb://db2/shop" + option + Run.SECRET);
    var commands = new CommandLines(login);

    assertThat(commands.of("pin")).isEqualTo("  shardsmith pin");
    assertThat(commands.hasLeftOutLogin()).isTrue();
  }
}
