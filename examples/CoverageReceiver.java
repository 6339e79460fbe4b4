// Hands an app's JaCoCo data to `spoor explore --coverage broadcast`.
//
// 1. In build.gradle.kts: android { buildTypes { debug { enableAndroidTestCoverage = true } } }
// 2. Copy this file to app/src/debug/java/coverage/.
// 3. Put this into the <application> of app/src/debug/AndroidManifest.xml. The permission lets adb call it, and no app.
//
//    <receiver android:name="coverage.CoverageReceiver" android:exported="true"
//              android:permission="android.permission.DUMP">
//      <intent-filter><action android:name="edu.gatech.m3.emma.COLLECT_COVERAGE"/></intent-filter>
//    </receiver>
package coverage;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

public final class CoverageReceiver extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
        try (OutputStream file = new FileOutputStream(new File(context.getFilesDir(), "coverage.ec"))) {
            // The Gradle plugin adds JaCoCo only when it packs the app, so the compiler does not know these classes.
            Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
            Class<?> api = Class.forName("org.jacoco.agent.rt.IAgent");
            file.write((byte[]) api.getMethod("getExecutionData", boolean.class).invoke(agent, false));
        } catch (IOException | ReflectiveOperationException problem) {
            // A crash here would be taken for the app's own.
            problem.printStackTrace();
        }
    }
}
