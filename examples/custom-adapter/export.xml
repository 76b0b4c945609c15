<?xml version="1.0" encoding="UTF-8"?>
<!-- Synthetic. -->
<export>
  <patient id="00017">
    <report id="r1" date="20/03/2020">Biopsie du sein gauche le 12/03/2020. Scanner le 18/03/2020.</report>
    <report id="r2" date="02/06/2020">Tumorectomie le 14/05/2020, après la biopsie du 12 mars 2020.</report>
    <act code="QEHJ001" date="12/03/2020"/>
    <act code="ZBQK002" date="18/03/2020"/>
  </patient>
  <patient id="00042">
    <report id="r3" date="09/11/2021">Microbiopsie réalisée le 2 novembre 2021. Mammographie le 21/10/2021.</report>
    <act code="QEHB001" date="02/11/2021"/>
  </patient>
</export>
